from django.db import models

from league.models.roster import Player


class Season(models.Model):
    """Events added up."""

    class Ranks(models.TextChoices):
        TEAMS = "teams"
        PLAYERS = "players", "People"

    class Method(models.TextChoices):
        GAMES = "games", "Games won"
        MARKS = "marks", "Marks scored"
        SHARE = "share", "Share of games won"
        PLACES = "places", "Points for each night's place"

    name = models.CharField(max_length=80)
    slug = models.SlugField(max_length=100, unique=True)
    published = models.BooleanField(default=False)
    ranks = models.CharField(max_length=10, choices=Ranks, default=Ranks.PLAYERS)
    method = models.CharField(max_length=10, choices=Method, default=Method.GAMES)
    place_points = models.JSONField(default=list, blank=True)
    best_nights = models.PositiveSmallIntegerField(null=True, blank=True)
    attendance_points = models.PositiveSmallIntegerField(default=0)
    games_to_qualify = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name


class Rating(models.Model):
    """A person's strength across changing partners. It can always be rebuilt from the results."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="rating")
    mu = models.FloatField()
    sigma = models.FloatField()
    games = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Rating of {self.player}"
