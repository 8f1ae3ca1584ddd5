"""Controls, links, figures and the browser code that draws them."""
