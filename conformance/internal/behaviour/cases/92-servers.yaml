- topic: Servers
  cases:
    - name: a failed request is a network error, and the browser does not repeat it
      files: &dead {/dead: {abort: true}}
      page: &failures |
        <button onclick="go()">Go</button>
        <script>
          async function go() {
            for (const options of [{redirect: "manual"}, {mode: "no-cors"}, {method: "POST", body: "x"}])
              await fetch("/dead", options).then((r) => say(r.type), (e) => say(e.name));
            say("done");
          }
        </script>
      steps: |
        click button
        expect title "TypeError TypeError TypeError done"
        network requests --filter /dead
        ~ \A(.* failed: .* closed the connection early\n?){3}\z
    - name: the same over HTTPS
      files: *dead
      page: *failures
      steps: |
        open ${tlssite}/
        click button
        expect title "TypeError TypeError TypeError done"
        network requests --filter /dead
        ~ \A(.* failed: .* HTTP/2 stream\n?){3}\z
    - name: a frame whose server fails fires load, and is empty
      files: *dead
      page: |
        <button onclick="document.body.append(frame)">Go</button>
        <script>
          const frame = document.createElement("iframe");
          frame.src = "/dead";
          frame.onload = () => say("load", frame.contentDocument + "");
        </script>
      steps: |
        click button
        expect title "load null"
        snapshot
        > - button "Go"
        > - Iframe
    - name: a service worker shows its own page when the server fails or the network is gone
      page: &install |
        <a href="/dead">Go</a>
        <script>navigator.serviceWorker.register("/sw.js"); navigator.serviceWorker.oncontrollerchange = () => say("controlled")</script>
      files:
        /dead: {abort: true}
        /sw.js: |
          onactivate = (e) => e.waitUntil(clients.claim());
          const fallback = (e) => new Response("<title>No " + new URL(e.request.url).pathname + "</title>", {headers: {"Content-Type": "text/html"}});
          onfetch = (e) => e.respondWith(fetch(e.request).catch(() => fallback(e)));
      steps: |
        open /
        expect title controlled
        click a
        expect title "No /dead"
        set offline
        open /
        expect title "No /"
    - name: a link fails its step if the service worker has no page for the failure
      alone: true
      page: *install
      files:
        /dead: {abort: true}
        /sw.js: |
          onactivate = (e) => e.waitUntil(clients.claim());
          onfetch = (e) => e.respondWith(fetch(e.request));
      steps: |
        expect title controlled
        click a
        ! NAVIGATION_FAILED closed the connection early
    - name: a link fails its step if the service worker leaves it to the network
      alone: true
      page: *install
      files:
        /dead: {abort: true}
        /sw.js: |
          onactivate = (e) => e.waitUntil(clients.claim());
      steps: |
        expect title controlled
        click a
        ! NAVIGATION_FAILED closed the connection early
    - name: offline, the page is told, and its requests fail and are listed
      files: {/data.json: "{}"}
      page: |
        <body onoffline="say('offline', navigator.onLine)" ononline="say('online')">
        <button onclick="fetch('/data.json').then((r) => say(r.status), () => say('failed'))">Go</button>
      steps: |
        open /
        set offline
        expect title "offline false"
        click button
        expect title "offline false failed"
        network requests --failed
        > GET ${site}/data.json (Fetch) failed: the browser is set offline
        open /
        ! NAVIGATION_FAILED the browser is set offline
        set offline off
        expect title "offline false failed online"
        click button
        expect title "offline false failed online 200"
    - name: HSTS takes a link up to HTTPS
      alone: true
      files:
        /strict: {headers: {Strict-Transport-Security: max-age=600}, body: '<a href="http://shop.test:${siteport}/next">Go</a>'}
        /next: <p>Next
      steps: |
        open https://shop.test:${siteport}/strict
        click a
        get url
        > https://shop.test:${siteport}/next
        network requests
        > GET https://shop.test:${siteport}/strict (Document) 200
        > GET https://shop.test:${siteport}/next (Document) 200
    - name: a script reads a Bearer challenge, and a Basic one raises no prompt
      files: {/api: {status: 401, headers: {WWW-Authenticate: 'Basic realm="a, b", Bearer error="invalid_token"'}, body: <p>Sign in}}
      page: <button onclick="fetch('/api').then((r) => say(r.status, r.headers.get('WWW-Authenticate')))">Go</button>
      steps: |
        open /
        click button
        expect title '401 Bearer error="invalid_token"'
        open /api
        expect text p "Sign in"
    - name: an image of type image/jpg is shown
      files: {/a: {headers: {Content-Type: image/jpg}, body: x}}
      steps: |
        open /a
        get url
        > ${site}/a
    - name: a sound of type audio/mp4 gets a player
      files: {/a: {headers: {Content-Type: audio/mp4}, body: x}}
      steps: |
        open /a
        expect visible video
    - name: a route answers a page, a worker and another origin, until it is ended
      alone: true
      uploads: {stock.json: '{"left": 3}'}
      files:
        /api: real
        /worker.js: fetch("/api").then((r) => r.json()).then((stock) => postMessage(stock.left))
      page: |
        <button id="own" onclick="ask('/api')">Own</button>
        <button id="other" onclick="ask('${other}/api', {method: 'PUT', headers: {'X-Key': 'a'}})">Other</button>
        <button id="worker" onclick="new Worker('/worker.js').onmessage = (e) => (document.title = e.data)">Worker</button>
        <script>
          const ask = (...args) => fetch(...args).then(async (r) => r.status + " " + (await r.text()), (e) => e.name).then((text) => (document.title = text));
        </script>
      steps: |
        network route **/api --status 500 --body down
        click #own
        expect title "500 down"
        network route **/api --method PUT --status 201 --delay 10ms --body made
        click #other
        expect title "201 made"
        network route **/api --file stock.json
        click #worker
        expect title 3
        network route **/api --abort
        click #own
        expect title TypeError
        network unroute
        click #own
        expect title "200 real"
    - name: expect request looks into a compressed response
      files: {/api: {gzip: true, body: '{"left": 3}'}}
      page: <button onclick="fetch('/api').then((r) => r.text())">Go</button>
      steps: |
        click button
        expect request **/api --response-contains '"left": 3'
        expect --not request **/api --response-contains '"left": 4'
        expect request **/api --response-contains sold
        ! EXPECT_FAILED does not contain
