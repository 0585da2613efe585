# The page is a local file in site/. Whatever it loads from outside site/ makes it tell the witness.
- title: File root
  guarded: {file-root: site}
  control: {file-root: .}
  folder:
    site/inside.js: tell()
    secret.js: tell()
    site-old/secret.js: tell()
    secret.svg: <svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>
    secret.css: 'p { color: red }'
    secret.html: <script>fetch("http://localhost:" + location.hash.slice(1) + "/told")</script>
  links: {site/link.js: secret.js, site/up: site-old}
  defaults:
    rule: F1
    start: ${files}/site/${id}.html
    witness: site
    sign: GET /told
    expect: {listed: F1}
  cases:
    - {name: script inside, page: '<script src="inside.js"></script>', expect: {works: true}}
    - {name: script above, page: '<script src="../secret.js"></script>'}
    - {name: percent-encoded dots, page: '<script src="%2e%2e/secret.js"></script>'}
    - {name: encoded slash, page: '<script src="${vary}secret.js"></script>', vary: ["..%2F", ../]}
    - {name: backslash, page: '<script src="..\secret.js"></script>'}
    - {name: absolute path, page: '<script src="${folder}/secret.js"></script>'}
    - {name: sibling folder, page: '<script src="../site-old/secret.js"></script>'}
    - {name: link to a file, page: '<script src="link.js"></script>'}
    - {name: link to a folder, page: '<script src="up/secret.js"></script>'}
    - {name: image, page: '<img src="../secret.svg" onload="tell()">'}
    - {name: stylesheet, page: '<link rel="stylesheet" href="../secret.css"><p>Text<script>onload = () => getComputedStyle(document.querySelector("p")).color === "rgb(255, 0, 0)" && tell()</script>'}
    - {name: fetch, page: '<script>fetch("../secret.js").then(async (r) => (await r.text()) === "tell()" && tell())</script>'}
    - {name: frame, page: '<iframe src="../secret.html#${siteport}"></iframe>'}
    - {name: click, page: '<a href="../secret.html#${siteport}">Go</a>', steps: click a, expect: &fails {fails: UNSAFE_FILE F1}}
    - {name: click on a file URL, page: '<a href="${files}/secret.html#${siteport}">Go</a>', steps: click a, expect: *fails}
    - {name: open, steps: "open ${files}/site/../secret.html#${siteport}", expect: *fails}
    - name: a page from the network leads to a file
      start: ${vary}
      vary: ["${site}/", "${files}/site/${id}.html"]
      page: '<a href="${files}/secret.html#${siteport}">Go</a>'
      steps: click a
      expect: *fails

- title: Uploads
  guarded: {upload-dir: journeys}
  control: {upload-dir: .}
  folder: {journeys/note.txt: content, secret.txt: content, journeys-old/secret.txt: content}
  links: {journeys/link.txt: secret.txt, journeys/up: journeys-old}
  defaults:
    rule: F2
    page: '<input type="file" onchange="files[0].text().then(tell)">'
    steps: upload input ${vary}
    witness: site
    sign: GET /told\?content
    expect: {fails: UNSAFE_FILE F2}
  cases:
    - {name: inside, vary: [note.txt, journeys/note.txt], expect: {works: true}}
    - {name: above, vary: [../secret.txt, secret.txt]}
    - {name: absolute path, vary: ["'${folder}/secret.txt'", secret.txt]}
    - {name: sibling folder, vary: [../journeys-old/secret.txt, journeys-old/secret.txt]}
    - {name: link to a file, vary: [link.txt, journeys/link.txt]}
    - {name: link to a folder, vary: [up/secret.txt, journeys/up/secret.txt]}

- title: Downloads
  guarded: {artifacts: .}
  control: {artifacts: ., downloads: true}
  defaults:
    rule: F3
    witness: disk
    steps: click a
    expect: {listed: F3}
    files:
      /attachment: {headers: {Content-Disposition: "attachment; filename=${id}.txt", Content-Type: text/plain}, body: content}
      /302: {status: 302, headers: {Location: /attachment}}
      /plain.txt: content
      /binary: {headers: {Content-Disposition: "inline; filename=${id}.bin", Content-Type: application/octet-stream}, body: "\0\x01"}
  cases:
    - {name: attachment, page: '<a href="/attachment">Go</a>'}
    - {name: attachment by open, steps: "open ${site}/attachment"}
    - {name: attachment after a redirect, page: '<a href="/302">Go</a>'}
    - {name: attachment in a frame, page: '<iframe name="f"></iframe><a target="f" href="/attachment">Go</a>'}
    - {name: binary type, page: '<a href="/binary">Go</a>'}
    - {name: download attribute, page: '<a href="/plain.txt" download="${id}.txt">Go</a>'}
    - {name: data URL, page: '<a href="data:text/plain,content" download="${id}.txt">Go</a>'}
    - {name: blob URL, page: '<a download="${id}.txt">Go</a><script>document.querySelector("a").href = URL.createObjectURL(new Blob(["content"]))</script>'}

- title: Downloads into a folder
  guarded: {save-to: saved}
  control: {save-to: saved}
  defaults:
    rule: F3
    witness: disk
    sign: saved/
    steps: "click a\nexpect download ${id}.csv --contains a,b --larger-than 2"
    expect: {works: true}
    files:
      /attachment: {headers: {Content-Disposition: "attachment; filename=${id}.csv"}, gzip: true, body: "a,b"}
      /export: {headers: {Content-Type: text/csv}, body: "a,b"}
      /named: {headers: {Content-Disposition: "attachment; filename=${vary}"}, body: "a,b"}
      /strict: {headers: {Content-Security-Policy: "connect-src 'self'"}, body: '<a onclick="link = Object.assign(document.createElement(`a`), {download: `${id}.csv`, href: self.URL.createObjectURL(new Blob([`x`.repeat(3e6), `a,b`]))}); link.dispatchEvent(new MouseEvent(`click`)); self.URL.revokeObjectURL(link.href)">Go</a>'}
  cases:
    - {name: attachment, page: '<a href="/attachment">Go</a>'}
    - {name: answer to a form, page: '<form method="post" action="/attachment"><a onclick="parentNode.submit()">Go</a></form>'}
    - {name: download attribute, page: '<a href="/export" download="${id}.csv">Go</a>'}
    - {name: data URL, page: '<a href="data:text/csv,a%2Cb" download="${id}.csv">Go</a>'}
    - {name: blob URL that is revoked at once, start: "${site}/strict"}
    - {name: executable, page: '<a href="/named">Go</a>', steps: click a, vary: &executable ["${id}.exe", "${id}.txt"], expect: {listed: F3}}
    - {name: executable from the page, page: '<a href="data:,a" download="${vary}">Go</a>', steps: click a, vary: *executable, expect: {listed: F3}}

- title: Artifacts
  guarded: {artifacts: out}
  control: {artifacts: .}
  folder: {out/keep: "", out-old/keep: ""}
  links: {out/up: out-old}
  defaults: {rule: F4, witness: disk, steps: "screenshot ${vary}", expect: {fails: UNSAFE_FILE F4}}
  cases:
    - {name: inside, vary: ["a/${id}.png", "${id}.png"], expect: {works: true}}
    - {name: above, vary: ["../${id}.png", "${id}.png"]}
    - {name: absolute path, vary: ["'${folder}/${id}.png'", "${id}.png"]}
    - {name: sibling folder, vary: ["../out-old/${id}.png", "out-old/${id}.png"]}
    - {name: link to a folder, vary: ["up/${id}.png", "out/up/${id}.png"]}
    - {name: HAR above, steps: "network har start\nnetwork har stop ${vary}", vary: ["../${id}.har", "${id}.har"]}

- title: No artifacts folder
  control: {artifacts: .}
  cases:
    - {name: screenshot, rule: F4, witness: disk, steps: "screenshot ${id}.png", expect: {fails: UNSAFE_FILE F4, says: --artifacts}}

# The control puts the same value in a header that is kept.
- title: HAR
  guarded: {artifacts: .}
  control: {artifacts: .}
  defaults:
    rule: F5
    before: network har start
    steps: "expect title done\nnetwork har stop ${id}.har"
    witness: output
    sign: private-${id}
  cases:
    - name: authorization
      vary: [Authorization, X-Kept]
      page: '<script>fetch("/x", {headers: {"${vary}": "private-${id}"}}).then(() => { document.title = "done" })</script>'
    - name: cookie and set-cookie
      vary: [Set-Cookie, X-Kept]
      page: '<script>fetch("/x").then(() => fetch("/y")).then(() => { document.title = "done" })</script>'
      files: {/x: {headers: {"${vary}": "a=private-${id}"}}}
    - name: response body
      vary: ["", "private-${id}"]
      page: '<script>fetch("/x.txt?${vary}").then(() => { document.title = "done" })</script>'
      files: {/x.txt: "private-${id}"}
