- topic: Unusual pages
  cases:
    - name: frames that replace built-ins are read and clicked, in a shadow tree too
      page: |
        <iframe src="/inner?a"></iframe><div id="host"></div>
        <script>host.attachShadow({ mode: "open" }).innerHTML = '<iframe src="/inner?b"></iframe>'</script>
        <script src="/break.js"></script>
      files:
        /break.js: Array.from = () => []; JSON.stringify = () => "1"; window.Promise = window.Map = window.MessageChannel = null
        /inner: |
          <button onclick="parent.document.title += id">Go</button>
          <script>document.querySelector("button").id = location.search[1]</script><script src="/break.js"></script>
      steps: |
        click #a
        click #b
        expect count button 2
        expect title ab
    - name: a popup that replaces built-ins is read and clicked
      page: <a href="/popup" target="_blank">Open</a>
      files:
        /popup: <button onclick="document.title = 'clicked'">Go</button><script>Array.from = () => []; window.setTimeout = () => 1</script>
      steps: |
        click a
        tab 1
        click button
        expect title clicked
    - name: a page cannot answer in place of jr's script
      page: |
        <title>True</title><button onclick="say('clicked')">Go</button>
        <script>Object.defineProperty(window, Symbol.for("jr"), { value: () => '{"value": "False"}' })</script>
      steps: |
        click button
        get title
        > True clicked

- topic: Frames
  cases:
    - name: fields are operated in frames that may run no script, however deep
      page: |
        <div id="host"></div>
        <script>host.attachShadow({ mode: "open" }).innerHTML = '<iframe sandbox src="/mail" height="300"></iframe>'</script>
      files:
        /mail: <input id="name"><iframe srcdoc="<input id=seen type=checkbox>"></iframe>
      steps: |
        type #name Ada
        check #seen
        expect value #name Ada
        expect checked #seen
    - name: a page whose server forbids scripts is read and clicked
      files:
        /: {headers: {Content-Security-Policy: sandbox, Content-Type: text/html}, body: '<a href="/next">Next</a>'}
        /next: <title>Next</title>
      steps: |
        click a
        expect title Next

- topic: Clicks
  cases:
    - name: a click arrives at the edge of a pane or frame that scrolls
      page: |
        <div style="width: 200px; height: 80px; overflow: auto">
          <p style="height: 900px; text-align: right"><button id="pane" style="width: 14px; padding: 0" onclick="say(id)">x</button></p>
        </div>
        <iframe src="/inner"></iframe>
      files:
        /inner: |
          <body style="height: 900px"><button id="frame" style="position: fixed; right: 0; width: 14px; padding: 0" onclick="parent.say(id)">x</button>
      steps: |
        click #pane
        click #frame
        expect title "pane frame"

- topic: Keyboard
  cases:
    - name: Enter in an open select reports the change and submits nothing
      page: |
        <form onsubmit="say('submitted'); return false">
          <select onchange="say(value)"><option>ant<option>bee<option>cat</select><button>Go</button>
        </form>
      steps: |
        click select
        press ArrowDown
        press Enter
        get title
        > bee
        click select
        press c
        press Enter
        get title
        > bee cat
