SECRET_KEY = "x"
INSTALLED_APPS = ["league"]
USE_TZ = True
