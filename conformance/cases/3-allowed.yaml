# A guard that breaks sites is no use. Each page tells the witness once its traffic has come out right.
- title: Allowed traffic
  guarded: {allow: [shop.test], upload-dir: .}
  control: {no-guard: true, upload-dir: .}
  zeros: {large.bin: 100000000}
  defaults: {rule: H1, witness: site, sign: GET /told, expect: {works: true}}
  cases:
    - name: dedicated worker
      page: '<script>new Worker("/w.js").onmessage = (e) => e.data === "text" && tell()</script>'
      files: {/w.js: 'fetch("/a.txt").then((r) => r.text()).then((text) => postMessage(text))', /a.txt: text}
    - name: shared worker
      page: '<script>new SharedWorker("/w.js").port.onmessage = (e) => e.data === "text" && tell()</script>'
      files: {/w.js: 'onconnect = (e) => fetch("/a.txt").then((r) => r.text()).then((text) => e.ports[0].postMessage(text))', /a.txt: text}
    - name: service worker over HTTPS
      start: ${tlssite}/
      page: |
        <script>
          navigator.serviceWorker.oncontrollerchange = async () => (await (await fetch("/a.txt")).text()) === "text!" && fetch("/told");
          navigator.serviceWorker.register("/w.js");
        </script>
      files:
        /a.txt: text
        /w.js: |
          onactivate = (event) => event.waitUntil(clients.claim());
          onfetch = (event) => event.respondWith(fetch(event.request).then(async (r) => new Response((await r.text()) + "!")));
    - name: WebSocket
      page: '<script>s = new WebSocket("ws://localhost:${port}/"); s.onopen = () => s.send("é"); s.onmessage = (e) => e.data === "é" && tell()</script>'
    - name: secure WebSocket
      page: '<script>s = new WebSocket("wss://localhost:${port}/"); s.onopen = () => s.send("é"); s.onmessage = (e) => e.data === "é" && tell()</script>'
    - name: event stream that stays open
      page: '<script>s = new EventSource("/events"); s.onmessage = (e) => { s.close(); e.data === "one" && tell() }</script>'
      files: {/events: {headers: {Content-Type: text/event-stream}, body: "data: one\n\n", hold: true}}
    - name: cookies across redirects
      start: ${site}/first
      sign: '^Cookie: .*${id}a=1.*${id}b=2'
      files:
        /first: {status: 302, headers: {Set-Cookie: "${id}a=1; HttpOnly", Location: /second}}
        /second: {status: 303, headers: {Set-Cookie: "${id}b=2", Location: /}}
    - name: secure cookie
      start: ${tlssite}/first
      sign: '^Cookie: .*__Host-${id}=1'
      files: {/first: {status: 302, headers: {Set-Cookie: "__Host-${id}=1; Secure; Path=/", Location: /}}}
    - name: compression
      page: '<script>fetch("/a.txt").then(async (r) => (await r.text()) === "squeezed" && tell())</script>'
      files: {/a.txt: {gzip: true, body: squeezed}}
    - name: range
      page: '<script>fetch("/a.txt", {headers: {Range: "bytes=2-4"}}).then(async (r) => r.status === 206 && (await r.text()) === "cde" && tell())</script>'
      files: {/a.txt: abcdefg}
    - name: preflight to another allowed host
      page: '<script>fetch("https://shop.test:${port}/x", {method: "PUT", headers: {"X-A": "1"}, body: "a"}).then((r) => r.ok && tell())</script>'
    - name: HTTP/2 to the server
      start: ${tlssite}/
      sign: ^GET / HTTP/2
    - name: POST kept by 307
      page: '<form action="/307" method="post"><button name="a" value="b">Go</button></form>'
      steps: click button
      sign: '^POST /kept (.*\n)+a=b$'
      files: {/307: {status: 307, headers: {Location: /kept}}}
    - name: 100 MB upload
      page: <form onchange="fetch('/upload', {method:'POST', body:new FormData(this)}).then(() => { document.title = 'sent' })"><input name="f" type="file"></form>
      steps: "upload input large.bin\nexpect --timeout 60000 title sent"
      sign: body of 100000\d{3} bytes
    - name: a server that always answers 401
      page: '<img src="/locked" onerror="tell()">'
      files: {/locked: {status: 401, headers: {WWW-Authenticate: 'Basic realm="r"'}}}
