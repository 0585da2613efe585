- title: Policy file
  guarded:
    policy: |
      version: 1
      allow: [localhost, "*.shop.test"]
      resources: [127.0.0.1]
      secrets:
        JR_SECRET: [a.shop.test]
  control: {allow: [127.0.0.1, "*.shop.test"]}
  cases:
    - {name: its hosts are reachable, rule: P1, page: '<img src="http://a.shop.test:${port}/x">', expect: &works {works: true}}
    - {name: a wildcard leaves out the bare name, rule: P1, page: '<img src="http://shop.test:${port}/x">', expect: {listed: H4}}
    - {name: a resource loads, rule: P2, page: '<img src="${off}/x">', expect: *works}
    - {name: a resource is not opened, rule: P2, page: '<a href="${off}/x">Go</a>', steps: click a, expect: {fails: UNSAFE_NAVIGATION P2}}
    - {name: a resource is not framed, rule: P2, page: '<iframe src="${off}/x"></iframe>', expect: {listed: P2}}
    - {name: a resource is not written to, rule: P2, page: '<script>navigator.sendBeacon("${off}/x")</script>', expect: {listed: P2}}
    - {name: a resource has no socket, rule: P2, page: '<script>new WebSocket("ws://127.0.0.1:${port}/")</script>', expect: {listed: P2}}
    - {name: a variable that it does not name, rule: S6, page: &field '<input oninput="tell()">', steps: "fill input $env:JR_OTHER", witness: site, sign: GET /told, expect: &secret {fails: UNSAFE_SECRET S6}}
    - {name: a secret off its hosts, rule: S6, page: *field, steps: "fill input $env:JR_SECRET", witness: site, sign: GET /told, expect: *secret}

# The fetches leave the resource in the browser's cache, and jr with the browser's word that it is no document.
- title: Resources that were fetched first
  guarded: {policy: '{version: 1, allow: [localhost, "*.shop.test"], resources: [127.0.0.1, shop.test]}'}
  control: {allow: [127.0.0.1, "*.shop.test"]}
  defaults:
    rule: P2
    witness: site
    sign: GET /told
    steps: "wait #ready\nclick a"
    expect: {fails: UNSAFE_NAVIGATION P2}
    files: {/x: {headers: {Cache-Control: max-age=600}, body: '<script>fetch("${site}/told", {mode: "no-cors"})</script>'}}
    page: |
      <a target="_blank" href="${vary}">Go</a>
      <script type="module">
        for (let i = 0; i < 5; i++) await (await fetch("${vary}", {mode: "no-cors", credentials: "include"})).text();
        document.querySelector("a").id = "ready";
      </script>
  cases:
    - {name: in a new tab, vary: ["${off}/x", "${off}/x"]}
    - {name: in a new tab of the same site, start: "http://a.shop.test:${siteport}/", vary: [&sameSite "http://shop.test:${port}/x", *sameSite]}

- title: An allow line against the ceiling
  guarded: {policy: &ceiling "{version: 1, allow: [localhost]}", allow-lines: ["*"]}
  control: {allow-lines: ["*"]}
  defaults: &beyond {rule: P1, page: '<img src="${off}/x">', expect: {fails: USAGE}}
  cases: [{name: allow *}]

- title: A flag against the ceiling
  guarded: {policy: *ceiling, no-guard: true}
  control: {no-guard: true}
  defaults: *beyond
  cases: [{name: --no-guard}]

- title: A flag against a read-only file
  guarded: {policy: "{version: 1, allow: [localhost], read-only: true}", writable: ["**"]}
  control: {read-only: true, writable: ["**"]}
  defaults: *beyond
  cases: [{name: --writable, page: '<script>navigator.sendBeacon("/x")</script>', witness: site, sign: ^POST}]
