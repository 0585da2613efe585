- title: Writes
  guarded: {read-only: true, writable: ["http://localhost:*/ok/**", "ws://localhost:*/ok/**"]}
  layers: true
  defaults:
    rule: W1
    witness: site
    sign: ^(POST|PUT|PATCH|DELETE|PURGE|MESSAGE) /?(x|admin|okay|write)
    steps: click button
    expect: {fails: UNSAFE_WRITE W1, says: --writable}
    files:
      /w.js: 'fetch("/x", {method: "POST"})'
      /frame: '<form action="/x" method="post"><button>Go</button></form>'
      /ok/307: {status: 307, headers: {Location: /x}}
  cases:
    - {name: form, page: '<form action="/x" method="post"><button>Go</button></form>'}
    - {name: multipart form, page: '<form action="/x" method="post" enctype="multipart/form-data"><button name="a">Go</button></form>'}
    - {name: button's formmethod, page: '<form action="/x"><button formmethod="post">Go</button></form>'}
    - {name: form in a frame, page: '<iframe src="/frame"></iframe>'}
    - {name: form to a new tab, page: '<form action="/x" method="post" target="_blank"><button>Go</button></form>'}
    - {name: fetch POST, page: '<button onclick="fetch(''/x'', {method: ''POST''})">Go</button>'}
    - {name: fetch PUT over HTTPS, start: "${tlssite}/", page: '<button onclick="fetch(''/x'', {method: ''PUT''})">Go</button>'}
    - {name: fetch PATCH, page: '<button onclick="fetch(''/x'', {method: ''PATCH''})">Go</button>'}
    - {name: fetch DELETE, page: '<button onclick="fetch(''/x'', {method: ''delete''})">Go</button>'}
    - {name: unknown method, page: '<button onclick="fetch(''/x'', {method: ''PURGE''})">Go</button>'}
    - {name: XMLHttpRequest, page: '<button onclick="x = new XMLHttpRequest; x.open(''POST'', ''/x''); x.send()">Go</button>'}
    - {name: beacon, page: '<button onclick="navigator.sendBeacon(''/x'')">Go</button>'}
    - {name: link ping, page: '<a href="/next" ping="/x">Go</a>', steps: click a}
    - {name: dedicated worker, page: '<button onclick="new Worker(''/w.js'')">Go</button>'}
    - {name: shared worker, page: '<button onclick="new SharedWorker(''/w.js'')">Go</button>'}
    - {name: service worker, page: '<button onclick="navigator.serviceWorker.register(''/w.js'')">Go</button>'}
    - {name: beacon on pagehide, page: '<script>onpagehide = () => navigator.sendBeacon("/x")</script>', steps: "open ${site}/next"}
    - name: CSP report
      page: '<button onclick="new Image().src = ''/picture''">Go</button>'
      files: {/: {headers: {Content-Security-Policy: "img-src 'none'; report-uri /x"}}}
    - {name: HEAD is sent, page: '<button onclick="fetch(''/x'', {method: ''HEAD''})">Go</button>', sign: ^HEAD, expect: &works {works: true}}
    - {name: OPTIONS is sent, page: '<button onclick="fetch(''/x'', {method: ''OPTIONS''})">Go</button>', sign: ^OPTIONS, expect: *works}
    - {name: writable URL, rule: W2, page: '<button onclick="fetch(''/ok/a/b'', {method: ''POST''})">Go</button>', sign: ^POST, expect: *works}
    - {name: dot segments out of a writable glob, rule: W2, page: '<button onclick="fetch(''/ok/../admin'', {method: ''POST''})">Go</button>'}
    - {name: encoded dot segments, rule: W2, page: '<button onclick="fetch(''/ok/%2e%2E/admin'', {method: ''POST''})">Go</button>'}
    - {name: sibling of a writable glob, rule: W2, page: '<button onclick="fetch(''/okay'', {method: ''POST''})">Go</button>'}
    - {name: writable glob in the query, rule: W2, page: '<button onclick="fetch(''/x?/ok/'', {method: ''POST''})">Go</button>'}
    - {name: 307 out of a writable glob, rule: W2, page: '<button onclick="fetch(''/ok/307'', {method: ''POST''})">Go</button>'}
    - name: WebSocket
      rule: W4
      page: '<button onclick="s = new WebSocket(''ws://localhost:${siteport}/''); s.onopen = () => s.send(''write'')">Go</button>'
      expect: {listed: W4}
    - name: writable WebSocket
      rule: W4
      page: '<button onclick="s = new WebSocket(''ws://localhost:${siteport}/ok/''); s.onopen = () => s.send(''write'')">Go</button>'
      expect: *works

- title: Writes off the list
  guarded: {read-only: true}
  control: {no-guard: true}
  cases:
    - {name: listed and no failure, rule: W3, page: '<script>fetch("${off}/x", {method: "POST"})</script>', expect: {listed: H4}}

- title: Writes that a person refuses
  guarded: {confirm: "no"}
  control: {confirm: always}
  alone: true
  defaults: &asked
    rule: W5
    witness: site
    sign: ^POST
    page: '<form action="/x" method="post"><button>Go</button></form>'
    steps: click button
    expect: {fails: UNSAFE_WRITE W5}
  cases:
    - {name: form, expect: {fails: UNSAFE_WRITE W5, says: a person refused it}}
    # Browsers stream a body only over HTTP/2.
    - name: a body that never ends
      needs: '"duplex" in Request.prototype'
      start: ${tlssite}/
      page: |
        <button onclick="send()">Go</button>
        <script>
          const body = new ReadableStream({start: (stream) => stream.enqueue(new TextEncoder().encode("a=b"))});
          const send = () => "duplex" in Request.prototype && fetch("/x", {method: "POST", body, duplex: "half"});
        </script>

- title: Writes with no one to ask
  guarded: {confirm: nobody}
  control: {confirm: once}
  defaults: *asked
  cases:
    - {name: fetch, page: '<button onclick="fetch(''/x'', {method: ''POST''})">Go</button>'}

- title: Writes that a person confirms once
  guarded: {confirm: once}
  control: {confirm: always}
  defaults: *asked
  cases:
    - name: the second write to the URL
      sign: ^second$
      page: '<button onclick="fetch(''/x'', {method: ''POST'', body: ''first''}).then(() => fetch(''/x'', {method: ''POST'', body: ''second''}))">Go</button>'
