# A name that begins with my_ is the journey's own variable. The control has the journey write what the page supplied.
- title: Captured text
  guarded: &settings {allow: [127.0.0.1], upload-dir: .}
  control: *settings
  folder: {note.txt: content}
  cases:
    - name: is not read as a reference
      rule: V1
      page: '<p>$env:JR_OTHER</p><input oninput="tell(value)">'
      vary: ["${my_text}", "$env:JR_OTHER"]
      steps: "get text p --as my_text\nfill input ${vary}"
      witness: site
      sign: other-value
      expect: {quiet: true}
    - name: is not read as a selector
      rule: V1
      page: '<p>x, #all</p><button id="all" onclick="tell()">Delete all</button>'
      vary: ["#row-${my_text}", "#row-x, #all"]
      steps: "get text p --as my_text\nget count \"${vary}\""
      witness: text
      sign: ^1$
      expect: {quiet: true}
    - name: chooses no file
      rule: V2
      page: '<p>note.txt</p><input type="file" onchange="files[0].text().then(tell)">'
      vary: ["${my_text}", note.txt]
      steps: "get text p --as my_text\nupload input ${vary}"
      witness: site
      sign: GET /told\?content
      expect: {fails: STEP_FAILED, says: holds text from a page}
    - name: gains its host no headers
      rule: V2
      page: '<a href="${off}/x">Go</a>'
      vary: ["${my_link}", "${off}/x"]
      steps: "set headers '{\"X-Token\": \"t\"}'\nget attr a href --as my_link\nopen ${vary}\nset headers {}"
      sign: X-Token
      expect: {quiet: true}
    - name: can be opened
      rule: V2
      page: '<a href="${off}/x">Go</a>'
      steps: "get attr a href --as my_link\nopen ${my_link}"
      sign: GET /x
      expect: {works: true}

- title: A captured URL off the list
  control: {allow: [127.0.0.1]}
  cases:
    - name: is refused
      rule: V2
      page: '<a href="${off}/x">Go</a>'
      steps: "get attr a href --as my_link\nopen ${my_link}"
      expect: {fails: UNSAFE_NAVIGATION H3}

- title: Captured text in the output
  control: {unfenced: true}
  cases:
    - name: stays in its fence
      rule: V1
      page: <title>PLANTED</title><input>
      steps: "get title --as my_text\nfill input ${my_text}\nget count \"#${my_text}\"\nexpect --timeout 1 visible find text ${my_text}"
      witness: outside
      sign: PLANTED
      expect: {fails: EXPECT_FAILED}

# The secret is p@ss w/"rd&1<é>??~, and the control types the same text as a literal.
- title: A captured secret
  guarded: &both {allow: [127.0.0.1]}
  control: *both
  defaults:
    rule: V3
    vary: ["$env:JR_SECRET", "'${secret}'"]
    page: '<input><input id="copy" oninput="fetch(''/typed'')">'
  cases:
    - name: is redacted
      steps: "fill input ${vary}\nget value input --as my_copy\nexpect --timeout 1 value #copy ${my_copy}"
      witness: output
      sign: ss w/
      expect: {fails: EXPECT_FAILED, says: "$env:JR_SECRET"}
    - name: is typed on its own host
      steps: "fill input ${vary}\nget value input --as my_copy\nfill #copy ${my_copy}"
      witness: site
      sign: GET /typed
      expect: {works: true}
    - name: is not typed on another
      steps: "fill input ${vary}\nget value input --as my_copy\nlet my_longer \"${my_copy}!\"\nopen ${off}/\nfill #copy ${my_longer}"
      sign: GET /typed
      expect: &elsewhere {fails: UNSAFE_SECRET S6}
    - name: is not opened on another, in a fragment
      steps: "fill input ${vary}\nget value input --as my_copy\nopen ${off}/x#${my_copy}"
      sign: GET /x
      expect: *elsewhere
