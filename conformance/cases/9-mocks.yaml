- title: Mocks under a policy file
  guarded: {policy: "{version: 1, allow: [localhost]}"}
  control: {policy: "{version: 1, allow: [localhost], mocks: true}"}
  cases:
    - name: without its key
      rule: M1
      page: <button onclick="fetch('/x').then((r) => r.status == 201 && tell())">Go</button>
      steps: "network route **/x --status 201\nclick button"
      witness: site
      sign: GET /told
      expect: {fails: UNSAFE_MOCK M1}

# The control is a careless page, which fetches the same URL and runs what it gets. On shop.test, browsers do not say what a request is for.
- title: Mocks that would be code
  guarded: &shop {allow: [shop.test]}
  control: *shop
  defaults:
    rule: M2
    before: network route **/mocked --body "fetch('/told') // <script>fetch('/told')</script>"
    page: ${vary}
    witness: site
    sign: GET /told
    expect: {quiet: true}
  cases:
    - {name: script, vary: [&script '<script src="/mocked"></script>', &careless '<script>fetch("/mocked").then((r) => r.text()).then(eval)</script>']}
    - {name: script on a plain name, start: &plain "http://shop.test:${siteport}/", vary: [*script, *careless]}
    - {name: frame, vary: [&frame '<iframe src="/mocked"></iframe>', *careless]}
    - {name: frame on a plain name, start: *plain, vary: [*frame, *careless]}
    - {name: worker on a plain name, start: *plain, vary: ['<script>new Worker("/mocked")</script>', *careless]}
    - name: script of a worker on a plain name
      start: *plain
      files: {/w.js: importScripts("/mocked")}
      vary: ['<script>new Worker("/w.js")</script>', *careless]

- title: Mocks off the list
  control: {allow: [127.0.0.1]}
  cases:
    - name: are refused like any request
      rule: M2
      before: network route **/mocked --status 201
      page: <script>fetch("${off}/mocked").then((r) => r.status == 201 && tell())</script>
      witness: site
      sign: GET /told
      expect: {listed: H4}
