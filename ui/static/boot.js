// Runs before everything else. Any browser must be able to parse it, so its syntax is that of 1999.
(function () {
  var STORAGE_KEY = "descent_tab";

  // The newest things that polyfills.js cannot supply: Streamlit's RegExp flag, and our :has().
  if (!("unicodeSets" in RegExp.prototype && CSS.supports("selector(:has(a))"))) {
    document.write(
      "<style>#root { display: none }</style>" +
        '<p role="alert" style="font: 20px sans-serif; margin: 1em">' +
        "This browser is too old for Descent Lab, which needs at least " +
        "Safari or iOS 17, Chrome or Edge 112, or Firefox 121.</p>"
    );
    return;
  }

  // crypto.randomUUID exists only on HTTPS and localhost.
  function randomId() {
    return Array.from(crypto.getRandomValues(new Uint8Array(16)), function (value) {
      return value.toString(16).padStart(2, "0");
    }).join("");
  }

  // A duplicated tab gets a copy of sessionStorage, so the id lies there only between two pages.
  function takeStoredId() {
    var id = sessionStorage.getItem(STORAGE_KEY);
    sessionStorage.removeItem(STORAGE_KEY);
    return id;
  }

  var tab = randomId();
  try {
    tab = takeStoredId() || tab;
    addEventListener("pageshow", takeStoredId); // Back can revive a page without running it again
    addEventListener("pagehide", function () {
      sessionStorage.setItem(STORAGE_KEY, tab);
    });
  } catch (_storageIsBlocked) {
    // The id then lasts as long as this page.
  }
  window.descentTab = tab;

  window.WebSocket = new Proxy(WebSocket, {
    construct: function (Original, parameters) {
      var url = new URL(parameters[0], location.href);
      if (url.pathname.endsWith("/_stcore/stream")) {
        url.searchParams.set("tab", tab);
        url.searchParams.set("link", location.search.slice(1));
      }
      return new Original(url.href, parameters[1]);
    }
  });
})();
