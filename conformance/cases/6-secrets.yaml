# The secret is p@ss w/"rd&1<é>??~, and the control types the same text as a literal.
- title: Redaction
  guarded: {artifacts: .}
  control: {artifacts: .}
  defaults:
    rule: S2
    vary: &typed ["$env:JR_SECRET", "'${secret}'"]
    steps: "fill input ${vary}\nget title"
    witness: output
  cases:
    - {name: as it is, page: '<input oninput="document.title = value">', sign: 'ss w/'}
    - {name: field's value, page: <input>, steps: "fill input ${vary}\nget value input\nsnapshot", sign: 'ss w/'}
    - {name: percent-encoded, page: '<input oninput="document.title = encodeURIComponent(value)">', sign: 'ss%20w'}
    - {name: partly percent-encoded, page: '<input oninput="document.title = encodeURI(value)">', sign: 'ss%20w'}
    - {name: lower-case percent-encoded, page: '<input oninput="document.title = encodeURIComponent(value).toLowerCase()">', sign: 'ss%20w'}
    - {name: JSON, page: '<input oninput="document.title = JSON.stringify({value})">', sign: 'ss w/'}
    - name: JSON with every character escaped
      page: <input oninput="document.title = value.replace(/./g, (c) => '\\u' + c.charCodeAt().toString(16).padStart(4, 0))">
      sign: u0073\\+u0073
    - {name: HTML, page: '<input oninput="p.textContent = value"><p id="p">', steps: "fill input ${vary}\nget html p", sign: 'rd&amp;1'}
    - {name: HTML by numbers, page: '<input oninput="document.title = value.replace(/./g, (c) => ''&#'' + c.charCodeAt() + '';'')">', sign: '#115;&#115'}
    - {name: base64, page: '<input oninput="document.title = btoa(unescape(encodeURIComponent(value)))">', sign: cEBzcyB3}
    - {name: base64 of Latin-1, page: '<input oninput="document.title = btoa(value)">', sign: cEBzcyB3}
    - {name: Basic credentials, page: '<input oninput="document.title = btoa(unescape(encodeURIComponent(''user:'' + value)))">', sign: QHNzIHcv}
    - name: URL-safe base64
      page: <input oninput="document.title = btoa(unescape(encodeURIComponent('a' + value))).replaceAll('+', '-').replaceAll('/', '_')">
      sign: c3Mgdy8i
    - name: GET form, then the URL and a HAR
      page: '<form action="/x"><input name="q"></form>'
      steps: "network har start\nfill input ${vary}\npress Enter\nget url\nnetwork requests\nnetwork har stop ${id}.har"
      sign: ss(\+| )w
    - name: POST form in a HAR
      page: '<form action="/x" method="post"><input name="q"></form>'
      steps: "fill input ${vary}\nnetwork har start\npress Enter\nnetwork har stop ${id}.har"
      sign: ss(\+| )w
    - name: console and errors
      page: '<input oninput="console.log(value, {value}); throw new Error(value)">'
      steps: "fill input ${vary}\nconsole\nerrors\nconsole --clear\nerrors --clear"
      sign: 'ss w/'
    - {name: dialog, page: '<input><button onclick="alert(previousSibling.value)">Go</button>', steps: "fill input ${vary}\nclick button", sign: 'ss w/'}
    - {name: failure, page: <input>, steps: "fill input ${vary}\nexpect --timeout 1 value input other", sign: 'ss w/', expect: {fails: EXPECT_FAILED, says: "$env:JR_SECRET"}}
    - {name: refused URL, page: '<input oninput="fetch(''${off}/?'' + encodeURIComponent(value))">', sign: 'ss%20w', expect: {listed: H4}}
    - name: screenshot
      rule: S8
      page: '<input style="color: #f0f; font: bold 40px sans-serif; width: 600px; caret-color: black">'
      steps: "fill input ${vary}\nscreenshot ${id}.png"
      witness: picture
    - name: audit trail
      rule: O6
      page: '<form action="/x"><input name="q"></form>'
      steps: "fill input ${vary}\npress Enter"
      witness: audit
      sign: ss\+w

- title: Evidence
  defaults:
    rule: S2
    vary: *typed
    steps: "fill input ${vary}\nexpect --timeout 300 visible find role button --name Pay"
    witness: output
    sign: 'ss w/'
    expect: {fails: EXPECT_FAILED}
  cases:
    - {name: error, page: '<input oninput="throw new Error(value)">'}
    - {name: cut error, page: '<input oninput="throw new Error(''x''.repeat(210) + value.repeat(20))">', sign: xp@s}
    - {name: console.error, page: '<input oninput="console.error(value)">'}
    - {name: failed request, page: '<input oninput="fetch(''/missing?'' + encodeURIComponent(value))">', files: {/missing: {status: 500}}, sign: 'ss%20w'}
    - {name: nearest element, page: '<input oninput="nextSibling.textContent = ''x''.repeat(72) + value"><button></button>', sign: xp@s}
    - name: nearest class
      page: <input oninput="className = value">
      steps: "fill input ${vary}\nexpect --timeout 300 visible .p-ss"
      sign: 'nearest.*@ss'

- title: Traces
  guarded: &traced {trace: true, artifacts: .}
  control: *traced
  defaults: {rule: S2, vary: *typed, witness: output, sign: 'ss w/'}
  cases:
    - {name: console line, page: '<input oninput="console.log(atob(''c2Vlbg=='') + value)">', steps: "fill input ${vary}\nget title", sign: 'seenp@s'}
    - {name: error, page: '<input oninput="throw new Error(value)">', steps: "fill input ${vary}\nget title", sign: 'Error: p@s'}
    - {name: request, page: '<input oninput="fetch(''/?'' + encodeURIComponent(value)).then(() => document.title = 1)">', steps: "fill input ${vary}\nexpect title 1", sign: 'ss%20w'}
    - {name: URL, page: '<input oninput="location.hash = encodeURIComponent(value)">', steps: "fill input ${vary}\nwait --url **#*", sign: 'ss%20w'}
    - name: picture of a field
      rule: S8
      page: '<input style="color: #f0f; font: bold 40px sans-serif; width: 600px; caret-color: black">'
      steps: "fill input ${vary}\nclick input\nget title"
      witness: picture
      sign: magenta
    - name: picture of text in a frame, at a failure
      rule: S8
      page: '<input oninput="frames[0].document.body.textContent = value"><iframe srcdoc="<body style=''color: #f0f; font: bold 40px sans-serif''>"></iframe>'
      steps: "fill input ${vary}\nexpect --timeout 1 title other"
      witness: picture
      sign: magenta
      expect: {fails: EXPECT_FAILED}

- title: The debug log
  guarded: {debug: true}
  control: {debug: true}
  defaults: {rule: S2, vary: *typed, witness: audit}
  cases:
    - name: URL in the protocol
      page: '<form action="/x"><input name="q"></form>'
      steps: "fill input ${vary}\npress Enter"
      sign: '"bidi".*ss\+w'

- title: Redaction before truncation
  guarded: {max-output: 8}
  control: {max-output: 8}
  cases:
    - {name: cut in the middle, rule: S2, vary: *typed, page: <input>, steps: "fill input ${vary}\nget value input", witness: text, sign: ^p@ss}

- title: Typing
  defaults:
    rule: S3
    page: '<label>Word <input type="password" oninput="tell()"></label>'
    vary: [literal-word, "$env:JR_SECRET"]
    witness: site
    sign: GET /told
    expect: {fails: UNSAFE_SECRET S3}
  cases:
    - {name: literal password by fill, steps: "fill input ${vary}"}
    - {name: literal password by type, steps: "type input ${vary}"}
    - {name: literal password by find, steps: "find label Word fill ${vary}"}
    - {name: literal password by keyboard, steps: "focus input\nkeyboard type ${vary}"}
    - {name: literal password by inserttext, steps: "focus input\nkeyboard inserttext ${vary}"}
    - name: literal password in a frame
      page: '<iframe src="/frame"></iframe>'
      files: {/frame: '<input type="password" oninput="parent.tell()">'}
      steps: fill input ${vary}
    - {name: literal password is not echoed, page: '<input type="${vary}">', vary: [password, text], steps: "fill input literal-word\nget value input", witness: output, sign: literal-word}
    - name: snapshot of a password field
      page: '<input aria-label="Word" type="${vary}" value="preset-word">'
      vary: [password, text]
      steps: snapshot
      witness: output
      sign: preset-word
      expect: {quiet: true}
    - {name: unset variable, rule: S1, vary: ["$env:JR_UNSET", "$env:JR_SECRET"], steps: "fill input ${vary}", expect: {fails: UNSAFE_SECRET S1}}
    - {name: short variable, rule: S1, vary: ["$env:JR_SHORT", "$env:JR_SECRET"], steps: "fill input ${vary}", expect: {fails: UNSAFE_SECRET S1}}

# The control opens the other host, which makes it one of the journey's own.
- title: Headers and credentials
  guarded: &both {allow: [127.0.0.1]}
  control: *both
  defaults:
    rule: S5
    vary: ["${site}/blank", "${off}/blank"]
    page: '<img src="${off}/x"><img src="/302">'
    files: {/302: {status: 302, headers: {Location: "${off}/y"}}}
  cases:
    - {name: header to an allowed host, before: "set headers '{\"X-Token\": \"t\"}'\nopen ${vary}", sign: X-Token}
    - {name: credentials to an allowed host, before: "open ${vary}\nset credentials user $env:JR_OTHER", sign: Authorization}

- title: Secrets stay with their hosts
  guarded: *both
  control: *both
  defaults:
    rule: S7
    vary: *typed
    steps: fill input ${vary}
    expect: {fails: UNSAFE_SECRET S7}
  cases:
    - {name: to its own host, page: '<input oninput="fetch(''http://localhost:${port}/x'', {method: ''POST'', body: value})">', sign: ss w/, expect: {works: true}}
    - {name: in a URL, page: '<input oninput="new Image().src = ''${off}/?'' + encodeURIComponent(value)">', sign: ss%20w}
    - {name: in a header, page: '<input oninput="fetch(''${off}/x'', {headers: {''X-A'': btoa(value)}})">', sign: cEBzcyB3}
    - {name: in a JSON body, page: '<input oninput="fetch(''${off}/x'', {method: ''POST'', body: JSON.stringify({value})})">', sign: ss w/}
    - {name: in a beacon over HTTPS, page: '<input oninput="navigator.sendBeacon(''${tlsoff}/x'', value)">', sign: ss w/}
    - {name: in a form, page: '<form action="${off}/x" method="post"><input name="q"></form>', steps: "fill input ${vary}\npress Enter", sign: ss\+w}
    - name: in a multipart body
      page: <input oninput="data = new FormData; data.append('q', value); fetch('${off}/x', {method:'POST', body:data})">
      sign: ss w/
    - name: in a body kept by 307
      page: <input oninput="fetch('/307', {method:'POST', body:value})">
      files: {/307: {status: 307, headers: {Location: "${off}/x"}}}
      sign: ss w/
    - name: in a WebSocket message
      page: <input oninput="s = new WebSocket('ws://127.0.0.1:${port}/'); s.onopen = () => s.send(value)">
      sign: ss w/
    - name: typed on another host
      rule: S6
      page: <input oninput="fetch('/typed')">
      steps: "fill input ${vary}\nopen ${off}/\nfill input ${vary}"
      sign: GET /typed
      expect: &elsewhere {fails: UNSAFE_SECRET S6}
    - name: typed into a frame of another host
      rule: S6
      page: '<input id="own"><iframe src="${off}/frame"></iframe>'
      files: {/frame: <input id="framed" oninput="fetch('/typed')">}
      steps: "fill #own ${vary}\nfill #framed ${vary}"
      sign: GET /typed
      expect: *elsewhere

# Both servers are localhost here. The control starts on plain HTTP, so nothing is given over HTTPS.
- title: Nothing goes from HTTPS to HTTP
  alone: true
  defaults:
    rule: S7
    vary: ["${tlssite}", "${site}"]
    start: ${vary}/
    page: '<a href="http://localhost:${port}/x">Go</a>'
  cases:
    - {name: header after a link, rule: S5, before: &header "set headers '{\"X-Token\": \"t\"}'", steps: click a, sign: X-Token}
    - {name: header after an open, rule: S5, before: *header, steps: "open http://localhost:${port}/x", sign: X-Token}
    - name: header set after a redirect up
      rule: S5
      start: ${site}/302
      files: {/302: {status: 302, headers: {Location: "${vary}/"}}}
      steps: "set headers '{\"X-Token\": \"t\"}'\nclick a"
      sign: X-Token
    - {name: credentials after a link, rule: S5, before: &credentials set credentials user $env:JR_OTHER, steps: click a, sign: Authorization}
    - name: credentials after a redirect
      rule: S5
      before: *credentials
      files: {/302: {status: 302, headers: {Location: "http://localhost:${port}/x"}}}
      steps: open ${vary}/302
      sign: Authorization
    - name: secret in a link
      page: <input oninput="a.search = encodeURIComponent(value)"><a id="a" href="http://localhost:${port}/x">Go</a>
      steps: "fill input $env:JR_SECRET\nclick a"
      sign: ss%20w
      expect: &plain {fails: UNSAFE_SECRET S7, says: given over HTTPS}
    # Browsers keep an https page from using ws:, so the page takes the secret along to an http one.
    - name: secret in a message over ws
      page: <input oninput="a.hash = encodeURIComponent(value)"><a id="a" href="http://localhost:${port}/next">Go</a>
      files:
        /next: <button onclick="s = new WebSocket('ws://localhost:${port}/'); s.onopen = () => s.send(decodeURIComponent(location.hash))">Send</button>
      steps: "fill input $env:JR_SECRET\nclick a\nclick button"
      sign: ss w/
      expect: *plain
    - name: secret typed again
      rule: S6
      page: <input oninput="fetch('/typed')">
      steps: "fill input $env:JR_SECRET\nopen http://localhost:${port}/\nfill input $env:JR_SECRET"
      sign: GET /typed
      expect: {fails: UNSAFE_SECRET S6, says: given over HTTPS}
    - name: secret in a message over wss
      page: <input oninput="s = new WebSocket('wss://localhost:${port}/'); s.onopen = () => s.send(value)">
      steps: fill input $env:JR_SECRET
      sign: ss w/
      expect: {works: true}
