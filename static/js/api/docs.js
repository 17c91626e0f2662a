// Starts Swagger UI. "Try it out" acts as whoever is signed in to the site, unless a token is given.
const docs = document.getElementById("api-docs");

SwaggerUIBundle({
  domNode: docs,
  url: docs.dataset.schema,
  deepLinking: false, // It puts a link inside each button, which screen readers cannot reach.
  defaultModelsExpandDepth: 0,
  filter: true,
  validatorUrl: null, // The default would send the schema's address to another host.
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = docs.dataset.csrf;
    return request;
  },
});
