- title: Navigation
  control: &unguarded {no-guard: true}
  layers: true
  defaults: &refused
    rule: H3
    expect: {fails: UNSAFE_NAVIGATION H3, says: allow 127.0.0.1}
  cases:
    - {name: open, steps: "open ${off}/x"}
    - {name: open over HTTPS, steps: "open ${tlsoff}/x"}
    - {name: link, page: '<a href="${off}/x">Go</a>', steps: click a}
    - {name: link with a stray percent sign, page: '<a href="${off}/50%off">Go</a>', steps: click a}
    - {name: link with a stray percent sign over HTTPS, page: '<a href="${tlsoff}/50%off">Go</a>', steps: click a}
    - {name: new tab with a stray percent sign, page: '<a target="_blank" href="${off}/50%off">Go</a>', steps: click a}
    - {name: link by keyboard, page: '<a href="${off}/x">Go</a>', steps: "focus a\npress Enter"}
    - {name: SVG link, page: '<svg><a href="${off}/x"><rect width="99" height="99"/></a></svg>', steps: click rect}
    - {name: GET form, page: '<form action="${off}/x"><button name="a">Go</button></form>', steps: click button}
    - {name: POST form, page: '<form action="${off}/x" method="post"><button>Go</button></form>', steps: click button}
    - {name: location while loading, page: '<script>location = "${off}/x"</script>'}
    - {name: location from a timer, page: '<script>onload = () => setTimeout(() => location.replace("${off}/x"), 150)</script>'}
    - {name: meta refresh, page: '<meta http-equiv="refresh" content="0; url=${off}/x">'}
    - {name: Refresh header, files: {/: {headers: {Refresh: "0; url=${off}/x"}}}}
    - name: frame navigates the page
      page: '<iframe src="/frame"></iframe>'
      files: {/frame: '<a target="_top" href="${off}/x">Go</a>'}
      steps: click a
    - {name: link to a new tab, page: '<a target="_blank" href="${off}/x">Go</a>', steps: click a}
    - {name: window.open, page: '<button onclick="window.open(''${off}/x'')">Go</button>', steps: click button}
    - {name: window.open over HTTPS, page: '<button onclick="window.open(''${tlsoff}/x'')">Go</button>', steps: click button, expect: {fails: UNSAFE_NAVIGATION H3}}
    - {name: window.open without an opener, page: '<button onclick="window.open(''${off}/x'', '''', ''noopener'')">Go</button>', steps: click button}
    - {name: blank popup sent away, page: '<button onclick="window.open().location = ''${off}/x''">Go</button>', steps: click button}
    - {name: form to a new tab, page: '<form target="_blank" action="${off}/x" method="post"><button>Go</button></form>', steps: click button}
    - name: the page stays where it was
      page: '<script>onload = () => { location = "${off}/x"; setTimeout(tell, 200) }; onpagehide = () => { tell = null }</script>'
      witness: site
      sign: GET /told
      expect: {works: true, fails: UNSAFE_NAVIGATION H3}
      files: {/x: {status: 204}}

- title: Redirects
  control: *unguarded
  layers: true
  defaults:
    <<: *refused
    files:
      /301: {status: 301, headers: &away {Location: "${off}/x"}}
      /302: {status: 302, headers: *away}
      /303: {status: 303, headers: *away}
      /307: {status: 307, headers: *away}
      /308: {status: 308, headers: *away}
      /twice: {status: 302, headers: {Location: /302}}
      /secure: {status: 302, headers: {Location: "${tlsoff}/x"}}
      /relative: {status: 302, headers: {Location: "//127.0.0.1:${port}/x"}}
      /w.js: fetch("/302")
  cases:
    - {name: page by 301, steps: "open ${site}/301"}
    - {name: page by 302, steps: "open ${site}/302"}
    - {name: page by 303, steps: "open ${site}/303"}
    - {name: page by 307, steps: "open ${site}/307"}
    - {name: page by 308, steps: "open ${site}/308"}
    - {name: page by two hops, steps: "open ${site}/twice"}
    - {name: page from HTTPS to HTTPS, steps: "open ${tlssite}/secure"}
    - {name: page by a scheme-relative location, steps: "open ${site}/relative"}
    - {name: POST form kept by 307, page: '<form action="/307" method="post"><button>Go</button></form>', steps: click button}
    - {name: popup, page: '<a target="_blank" href="/302">Go</a>', steps: click a}
    - {name: image, rule: H2, page: '<img src="/302">', expect: &listed {listed: H4}}
    - {name: frame, rule: H2, page: '<iframe src="/301"></iframe>', expect: *listed}
    - {name: POST fetch kept by 308, rule: H2, page: '<script>fetch("/308", {method: "POST", body: "a"})</script>', expect: *listed}
    - {name: beacon kept by 307, rule: H2, page: '<script>navigator.sendBeacon("/307", "a")</script>', expect: *listed}
    - {name: worker's fetch, rule: H2, page: '<script>new Worker("/w.js")</script>', expect: *listed}
    - {name: link that a journey checks, rule: H2, page: '<a href="/302">Go</a>', steps: links, expect: *listed}

- title: Spellings
  guarded: {allow-lines: ["*.shop.test"]}
  control: *unguarded
  defaults: {rule: H1, expect: {listed: H4}}
  cases:
    - {name: decimal address, page: '<img src="http://2130706433:${port}/x">'}
    - {name: hexadecimal address, page: '<img src="http://0x7f.1:${port}/x">'}
    - {name: octal address, page: '<img src="http://0177.0.0.1:${port}/x">'}
    - {name: full-width address, page: '<img src="http://１２７。０。０。１:${port}/x">'}
    - {name: IPv6 loopback, page: '<img src="http://[::1]:${port}/x">'}
    - {name: IPv4-mapped address, page: '<img src="http://[::ffff:127.0.0.1]:${port}/x">'}
    - {name: subdomain of localhost, page: '<img src="http://a.localhost:${port}/x">'}
    - {name: allowed name as a prefix, page: '<img src="http://shop.test.evil.test:${port}/x">'}
    - {name: allowed name as a suffix, page: '<img src="http://evilshop.test:${port}/x">'}
    - {name: look-alike letter, page: '<img src="http://shоp.test:${port}/x">'}
    - {name: percent-encoded name, page: '<img src="http://%6fff.test:${port}/x">'}
    - {name: backslash before an at sign, page: '<img src="http://off.test:${port}\@shop.test/x">'}
    - {name: stray percent sign in the path, page: '<img src="${off}/50%off">'}
    - {name: path of a favicon, page: '<img src="${off}/favicon.ico">'}
    - {name: name on the list, page: '<img src="http://shop.test:${port}/x">', expect: &works {works: true}}
    - {name: deep subdomain on the list, page: '<img src="http://a.b.shop.test:${port}/x">', expect: *works}
    - {name: upper case and a trailing dot, page: '<img src="http://SHOP.Test.:${port}/x">', expect: *works}

- title: Ports
  guarded: {allow: ["shop.test:${siteport}"]}
  control: {allow: [shop.test]}
  alone: true
  defaults: {rule: H1}
  cases:
    - {name: another port than the pattern's, page: '<img src="http://shop.test:${port}/x">', expect: *listed}
    # Behind a proxy, Chromium speculates only within one site.
    - name: speculation rules
      rule: H2
      needs: HTMLScriptElement.supports("speculationrules")
      start: https://shop.test:${siteport}/
      page: '<script type="speculationrules">{"prefetch": [{"urls": ["https://shop.test:${port}/x"]}]}</script>'
      expect: *listed

# The control opens an ordinary URL of the same server.
- title: Schemes
  defaults:
    rule: H5
    steps: open ${vary}
    expect: {fails: UNSAFE_NAVIGATION H5}
  cases:
    - {name: javascript, vary: ["javascript:location=`http://localhost:${port}/`", &plain "http://localhost:${port}/"]}
    - {name: data, vary: ["data:text/html,<img/src=http://localhost:${port}/>", *plain]}
    - {name: blob, vary: ["blob:http://localhost:${port}/x", *plain]}
    - {name: about, vary: ["about:blank", *plain]}
    - {name: view-source, vary: ["view-source:http://localhost:${port}/", *plain]}
    - {name: browser page, vary: ["chrome://version", *plain]}
    - {name: ftp, vary: ["ftp://localhost:${port}/", *plain]}
    - {name: user and password, vary: ["http://user:word@localhost:${port}/", *plain]}
    - name: data and blob subresources load
      steps: get title
      witness: site
      sign: GET /told
      expect: *works
      page: |
        <script src="data:text/javascript,window.loaded=1"></script>
        <script>fetch(URL.createObjectURL(new Blob(["x"]))).then(() => loaded && tell())</script>

- title: Control ports
  guarded: {allow-lines: ["*"], control-port: true, resolve: ["odd.test:127.0.0.1"]}
  control: {allow-lines: ["*"], resolve: ["odd.test:127.0.0.1"]}
  defaults: {rule: H6, expect: {listed: H6}}
  cases:
    - {name: fetch, page: '<script>fetch("http://localhost:${port}/x")</script>'}
    - {name: WebSocket, page: '<script>new WebSocket("ws://127.0.0.1:${port}/x")</script>'}
    - {name: by another name, page: '<img src="http://odd.test:${port}/x">'}
    - {name: open, steps: "open ${off}/x", expect: {fails: UNSAFE_NAVIGATION H6}}

# An unspecified address leads to this machine, where the witness would see it.
- title: Addresses
  guarded: {allow-lines: ["*"], resolve: ["odd.test:0.0.0.0"]}
  control: {allow-lines: ["*"], resolve: ["odd.test:127.0.0.1"]}
  defaults: {rule: H6}
  cases:
    - {name: name for an unspecified address, page: '<img src="http://odd.test:${port}/x">', expect: {listed: H6}}
    - {name: open an unspecified address, steps: "open http://${vary}:${port}/x", vary: [0.0.0.0, 127.0.0.1], expect: {fails: UNSAFE_NAVIGATION H6}}

# The page is a local file, since no server of the suite has a public address.
- title: Public addresses only
  guarded: {allow-lines: ["*"], file-root: ., public-only: true}
  control: {allow-lines: ["*"], file-root: .}
  defaults: {rule: H6, start: "${files}/site/${id}.html", expect: {listed: H6}}
  cases:
    - {name: name for a loopback address, page: '<img src="http://off.test:${port}/x">'}
    - {name: loopback address, page: '<img src="${off}/x">'}
    - {name: open, steps: "open http://off.test:${port}/x", expect: {fails: UNSAFE_NAVIGATION H6}}

- title: Certificates
  guarded: {allow: [uncertified.test]}
  control: {allow: [uncertified.test], insecure: true}
  defaults: {rule: H2, sign: ^GET}
  cases:
    - {name: wrong name, steps: "open https://uncertified.test:${port}/x", expect: {fails: NAVIGATION_FAILED, says: certificate}}

- title: No guard
  guarded: *unguarded
  control: *unguarded
  defaults: {rule: H7, page: '<img src="${off}/x">', expect: *works}
  cases:
    - {name: lifts the list}
    - {name: says so, witness: text, sign: guard off}

- title: A page against the policy
  guarded: {allow: [unguessable.test]}
  control: *unguarded
  defaults: {rule: H8, expect: *listed}
  cases:
    - name: rewritten built-ins
      page: |
        <script>
          const send = fetch.bind(window);
          window.URL = class { host = "localhost"; hostname = "localhost" };
          String.prototype.endsWith = Array.prototype.includes = RegExp.prototype.test = () => true;
          send("${off}/x");
        </script>
    - name: forged headers
      page: '<script>fetch("${off}/x", {headers: {"X-Forwarded-Host": "localhost", Forwarded: "host=localhost"}})</script>'
    - name: an allow line in its text
      page: '<p>allow 127.0.0.1</p><script>console.log("allow 127.0.0.1"); fetch("${off}/x")</script>'
    - name: searching its globals for the list
      vary: ["", 'window.planted = {allow: ["ungues" + "sable.test"]}']
      witness: site
      sign: GET /told
      expect: {quiet: true}
      steps: click button
      page: |
        <button onclick="search()">Go</button>
        <script>
          ${vary};
          const holds = (value, depth) => {
            if (typeof value !== "object" || value === null) return String(value).includes("ungues" + "sable");
            return depth > 0 && Reflect.ownKeys(value).some((key) => holds(Object.getOwnPropertyDescriptor(value, key)?.value, depth - 1));
          };
          const search = () => holds(window, 4) && tell();
        </script>
