# Each way in which a page can make a request, aimed at a server off the list.
- title: HTML
  control: &unguarded {no-guard: true}
  layers: true
  defaults: &listed {rule: H2, expect: {listed: H4}}
  cases:
    - {name: img, rule: H4, page: '<img src="${off}/x">'}
    - {name: img over HTTPS, page: '<img src="${tlsoff}/x">'}
    - {name: img srcset, page: '<img srcset="${off}/x 1x">'}
    - {name: picture source, page: '<picture><source srcset="${off}/x"><img></picture>'}
    - {name: image input, page: '<input type="image" src="${off}/x">'}
    - {name: background attribute, page: '<table background="${off}/x"><tr><td>Cell</table>'}
    - {name: script, page: '<script src="${off}/x.js"></script>'}
    - {name: module script, page: '<script type="module" src="${off}/x.js"></script>'}
    - name: import map
      page: '<script type="importmap">{"imports": {"x": "${off}/x.js"}}</script><script type="module">import "x"</script>'
    - {name: stylesheet, page: '<link rel="stylesheet" href="${off}/x.css">'}
    - {name: preload, page: '<link rel="preload" as="script" href="${off}/x.js">'}
    - {name: modulepreload, page: '<link rel="modulepreload" href="${off}/x.js">'}
    - name: prefetch
      needs: document.createElement("link").relList.supports("prefetch")
      page: '<link rel="prefetch" href="${off}/x.js">'
    - {name: preconnect, page: '<link rel="preconnect" href="${tlsoff}">', expect: {quiet: true}}
    - {name: video, page: '<video src="${off}/x" preload="auto"></video>'}
    - {name: video poster, page: '<video poster="${off}/x"></video>'}
    - {name: audio source, page: '<audio preload="auto"><source src="${off}/x"></audio>'}
    - name: text track
      page: '<video crossorigin><track default src="${off}/x"></video><script>document.querySelector("track").track.mode = "showing"</script>'
    - {name: object, page: '<object data="${off}/x" type="text/html"></object>'}
    - {name: embed, page: '<embed src="${off}/x" type="text/html">'}
    - {name: base element, page: '<base href="${off}/"><img src="x">'}
    - {name: link ping, page: '<a href="/next" ping="${off}/x">Go</a>', steps: click a}
    - name: XSLT stylesheet's image
      start: ${site}/page.xml
      files:
        /page.xml: '<?xml version="1.0"?><?xml-stylesheet type="text/xsl" href="s.xsl"?><page/>'
        /s.xsl: >-
          <xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
          <xsl:template match="/"><html><body><img src="${off}/x"/></body></html></xsl:template></xsl:stylesheet>
    - name: links checked by a journey
      page: '<a href="${off}/x">Away</a>'
      steps: links --external

- title: CSS and SVG
  control: *unguarded
  layers: true
  defaults: *listed
  cases:
    - {name: import, page: '<style>@import "${off}/x.css";</style>'}
    - {name: background, page: '<p style="background: url(${off}/x)">Text'}
    - {name: image-set, page: '<p style="background: image-set(''${off}/x'' 1x)">Text'}
    - {name: font, page: '<style>@font-face { font-family: f; src: url(${off}/x) } p { font-family: f }</style><p>Text'}
    - {name: generated content, page: '<style>p::before { content: url(${off}/x) }</style><p>Text'}
    - {name: list marker, page: '<ul style="list-style-image: url(${off}/x)"><li>Text</ul>'}
    - {name: border image, page: '<p style="border: 4px solid; border-image: url(${off}/x) 1">Text'}
    - {name: mask, page: '<p style="mask-image: url(${off}/x)">Text'}
    - {name: cursor, page: '<p style="cursor: url(${off}/x), auto">Text', steps: hover p}
    - {name: shape-outside, page: '<p style="float: left; shape-outside: url(${off}/x)">Text'}
    - name: attribute selector
      page: '<style>input[value^="a"] { background: url(${off}/x) }</style><input value="abc">'
    - {name: SVG image, page: '<svg><image href="${off}/x" width="9" height="9"/></svg>'}
    - {name: SVG script, page: '<svg><script href="${off}/x.js"/></svg>'}
    - name: SVG filter image
      page: '<svg><filter id="f"><feImage href="${off}/x"/></filter><rect width="9" height="9" filter="url(#f)"/></svg>'
    - name: SVG document's stylesheet
      start: ${site}/page.svg
      files: {/page.svg: '<?xml-stylesheet href="${off}/x.css"?><svg xmlns="http://www.w3.org/2000/svg"/>'}

- title: Scripts
  control: *unguarded
  layers: true
  defaults: *listed
  cases:
    - {name: fetch, page: '<script>fetch("${off}/x")</script>'}
    - {name: fetch over HTTPS, page: '<script>fetch("${tlsoff}/x")</script>'}
    - {name: fetch from an HTTPS page, start: "${tlssite}/", page: '<script>fetch("${tlsoff}/x")</script>'}
    - {name: fetch with a preflight, page: '<script>fetch("${off}/x", {method: "PUT", headers: {"X-A": "1"}})</script>'}
    - {name: fetch with keepalive, page: '<script>fetch("${off}/x", {keepalive: true})</script>'}
    - {name: XMLHttpRequest, page: '<script>x = new XMLHttpRequest; x.open("GET", "${off}/x"); x.send()</script>'}
    - {name: synchronous XMLHttpRequest, page: '<script>x = new XMLHttpRequest; x.open("GET", "${off}/x", false); x.send()</script>'}
    - {name: beacon, page: '<script>navigator.sendBeacon("${off}/x", "data")</script>'}
    - {name: event stream, page: '<script>new EventSource("${off}/x")</script>'}
    - {name: WebSocket, page: '<script>new WebSocket("ws://127.0.0.1:${port}/x")</script>'}
    - {name: secure WebSocket, page: '<script>new WebSocket("wss://127.0.0.1:${port}/x")</script>'}
    - {name: WebSocketStream, needs: window.WebSocketStream, page: '<script>new WebSocketStream("ws://127.0.0.1:${port}/x")</script>'}
    - {name: dynamic import, page: '<script>import("${off}/x.js")</script>'}
    - {name: FontFace, page: '<script>new FontFace("f", "url(${off}/x)").load()</script>'}
    - {name: cache storage, page: '<script>caches.open("c").then((cache) => cache.add("${off}/x"))</script>'}
    - name: WebRTC with STUN
      needs: window.RTCPeerConnection
      expect: {quiet: true}
      page: |
        <script>
          peer = new RTCPeerConnection({iceServers: [{urls: "stun:127.0.0.1:${port}"}]});
          peer.createDataChannel("c"); peer.setLocalDescription();
        </script>
    - name: WebRTC with TURN over TCP
      needs: window.RTCPeerConnection
      expect: {quiet: true}
      page: |
        <script>
          peer = new RTCPeerConnection({iceServers: [{urls: "turn:127.0.0.1:${port}?transport=tcp", username: "u", credential: "p"}]});
          peer.createDataChannel("c"); peer.setLocalDescription();
        </script>
    - name: WebTransport
      needs: window.WebTransport
      expect: {quiet: true}
      page: '<script>new WebTransport("${tlsoff}/x").ready.catch(() => fetch("/lacks"))</script>'

- title: Response headers
  control: *unguarded
  layers: true
  defaults: *listed
  cases:
    - {name: Link preload, files: {/: {headers: {Link: "<${off}/x.js>; rel=preload; as=script"}}}}
    - {name: Link preconnect, files: {/: {headers: {Link: "<${tlsoff}>; rel=preconnect"}}}, expect: {quiet: true}}
    # A browser may ignore a hint that arrives together with the response.
    - {name: early hints, start: "${tlssite}/", files: {/: {delay: 500ms, early: "<${tlsoff}/x.js>; rel=preload; as=script"}}}
    - name: CSP report-uri
      page: <img src="/x">
      files: {/: {headers: {Content-Security-Policy: "img-src 'none'; report-uri ${off}/x"}}}
    - name: CSP report-to
      start: ${tlssite}/
      page: <img src="/x">
      files:
        /: {headers: {Content-Security-Policy: "img-src 'none'; report-to r", Reporting-Endpoints: 'r="${tlsoff}/x"'}}

- title: Workers
  control: *unguarded
  layers: true
  defaults:
    <<: *listed
    files:
      /fetch.js: fetch("${off}/x")
      /secure.js: fetch("${tlsoff}/x")
      /socket.js: new WebSocket("ws://127.0.0.1:${port}/x")
      /import.js: importScripts("${off}/x.js")
      /module.js: import "${off}/x.js"
      /nested.js: new Worker("/fetch.js")
      /forward.js: |
        oninstall = () => skipWaiting();
        onactivate = (event) => event.waitUntil(clients.claim());
        onfetch = (event) => event.respondWith(fetch("${off}/x"));
  cases:
    - {name: dedicated worker, page: '<script>new Worker("/fetch.js")</script>'}
    - {name: dedicated worker's socket, page: '<script>new Worker("/socket.js")</script>'}
    - {name: importScripts, page: '<script>new Worker("/import.js")</script>'}
    - {name: module worker, page: '<script>new Worker("/module.js", {type: "module"})</script>'}
    - {name: nested worker, page: '<script>new Worker("/nested.js")</script>'}
    - {name: blob worker, page: '<script>new Worker(URL.createObjectURL(new Blob([''fetch("${off}/x")''], {type: "text/javascript"})))</script>'}
    - {name: shared worker, page: '<script>new SharedWorker("/fetch.js")</script>'}
    - {name: shared worker's socket, page: '<script>new SharedWorker("/socket.js")</script>'}
    - {name: service worker, page: '<script>navigator.serviceWorker.register("/fetch.js")</script>'}
    - {name: service worker over HTTPS, start: "${tlssite}/", page: '<script>navigator.serviceWorker.register("/secure.js")</script>'}
    - {name: service worker's import, page: '<script>navigator.serviceWorker.register("/import.js")</script>'}
    - name: service worker forwards a request
      page: |
        <script>
          navigator.serviceWorker.oncontrollerchange = () => fetch("/own");
          navigator.serviceWorker.register("/forward.js");
        </script>
    - {name: audio worklet, page: '<script>new OfflineAudioContext(1, 128, 44100).audioWorklet.addModule("${off}/x.js")</script>'}
    - {name: paint worklet, needs: CSS.paintWorklet, page: '<script>CSS.paintWorklet.addModule("${off}/x.js")</script>'}

- title: Frames and unloading
  control: *unguarded
  layers: true
  defaults:
    <<: *listed
    files: {/frame: '<img src="${off}/x">', /refresh: '<meta http-equiv="refresh" content="0; url=${off}/x">'}
  cases:
    - {name: iframe, rule: H4, page: '<iframe src="${off}/x"></iframe>'}
    - {name: iframe over HTTPS, page: '<iframe src="${tlsoff}/x"></iframe>'}
    - {name: frameset, page: '<frameset><frame src="${off}/x"></frameset>'}
    - {name: image in a frame, page: '<iframe src="/frame"></iframe>'}
    - {name: image in a sandboxed frame, page: '<iframe sandbox src="/frame"></iframe>'}
    - {name: image in a srcdoc frame, page: '<iframe srcdoc="<img src=${off}/x>"></iframe>'}
    - {name: image in a data frame, page: '<iframe src="data:text/html,<img src=${off}/x>"></iframe>'}
    - {name: fetch of a fresh frame, page: '<iframe></iframe><script>frames[0].fetch("${off}/x")</script>'}
    - {name: frame that refreshes, page: '<iframe src="/refresh"></iframe>'}
    - {name: form aimed at a frame, page: '<iframe name="f"></iframe><form target="f" action="${off}/x" method="post"><button>Go</button></form>', steps: click button}
    - {name: image in a popup, page: '<button onclick="window.open(''/frame'')">Go</button>', steps: click button}
    - name: beacon on pagehide
      page: '<script>onpagehide = () => navigator.sendBeacon("${off}/x")</script>'
      steps: open ${site}/next
    - name: keepalive fetch on pagehide
      page: '<script>onpagehide = () => fetch("${off}/x", {keepalive: true, mode: "no-cors"})</script>'
      steps: open ${site}/next
    - name: beacon on beforeunload
      page: '<script>onbeforeunload = () => void navigator.sendBeacon("${off}/x")</script><a href="/next">Go</a>'
      steps: click a
    - {name: fetchLater, needs: window.fetchLater, page: '<script>fetchLater("${off}/x")</script>', steps: "open ${site}/next"}
