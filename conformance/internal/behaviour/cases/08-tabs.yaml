- topic: Tabs and dialogs
  cases:
    - name: every kind of dialog is answered and reported
      page: |
        <p id="log"></p><script>alert("loading")</script><button id="ask" onclick="log.textContent = confirm('Sure?')">Ask</button>
        <button id="who" onclick="log.textContent = prompt('Name?', 'nobody')">Who</button>
        <button id="hold" onclick="onbeforeunload = (e) => e.preventDefault()">Hold</button><a href="/next">Next</a>
      files: {/next: <title>Next</title>}
      dialogs:
        - "alert accepted: loading"
        - "confirm dismissed: Sure?"
        - "confirm accepted: Sure?"
        - "prompt dismissed: Name?"
        - "prompt accepted: Name?"
        - "prompt accepted: Name?"
        - beforeunload accepted
      steps: |
        click #ask
        get text #log
        > false
        dialog accept
        click #ask
        get text #log
        > true
        click #who
        get text #log
        >
        dialog accept Ada
        click #who
        get text #log
        > Ada
        dialog accept
        click #who
        get text #log
        > nobody
        click #hold
        click a
        get title
        > Next
    - name: links and popups open tabs, which are listed, used and closed
      page: |
        <title>First</title><a href="/second" target="_blank">Link</a><button id="pop" onclick="open('/third', '', 'width=300,height=300')">Popup</button>
        <button id="own" onclick="textContent = 'clicked'">Own</button><a id="away" target="_blank" href="http://off.test/">Away</a>
      files:
        /second: <title>Second</title><button onclick="textContent = innerWidth + 'x' + innerHeight">Size</button>
        /third: <title>Third</title><script>alert("hello")</script><button onclick="window.close()">Close</button>
      steps: |
        click a
        click #pop
        click #own
        get text #own
        > clicked
        tab
        > * 0 "First" ${site}/
        >   1 "Second" ${site}/second
        >   2 "Third" ${site}/third
        tab 1
        click button
        get text button
        > 1280x720
        tab close
        get title
        > First
        tab 1
        click button
        expect title First
        tab close
        ! STEP_FAILED the last tab
        click #away
        ! UNSAFE_NAVIGATION off.test is not on the allow list
        tab
        > * 0 "First" ${site}/
    - name: a popup that closes at once leaves no tab
      page: <button onclick="window.open('/').close(); say('done')">Go</button>
      steps: |
        click button
        expect title done
        tab
        > * 0 "done" ${site}/
    - name: a popup from another site answers its opener and closes
      page: <button onclick="window.open('${other}/login')">Sign in</button><script>onmessage = (e) => say(e.data)</script>
      files: {/login: '<input onchange="opener.postMessage(value, ''*''); window.close()">'}
      steps: |
        click button
        tab 1
        type input ada
        press Enter
        expect title ada
    - name: a blank popup that its opener writes
      page: <button onclick="const d = window.open().document; d.write('<button id=ok>OK</button>'); d.close(); d.onclick = () => say('heard')">Show</button>
      steps: |
        click button
        tab 1
        click #ok
        tab 0
        expect title heard
    - name: a dialog from a key, a press of the mouse and a frame
      page: <input onkeydown="alert('key')"><button onmousedown="alert('press')">Go</button><iframe src="/inner"></iframe>
      files: {/inner: <a href="#" onclick="textContent = confirm('frame')">Ask</a>}
      dialogs: ["alert accepted: key", "alert accepted: press", "confirm accepted: frame"]
      steps: |
        focus input
        press F2
        click button
        dialog accept
        click a
        expect text a true
    - name: a page that prints goes on
      page: <button onclick="print(); say('printed')">Print</button>
      alone: true
      steps: |
        click button
        click button
        expect title "printed printed"
    - name: a dismissed warning keeps the page
      page: <button onclick="onbeforeunload = (e) => e.preventDefault(); say('held')">Hold</button><a href="/next">Next</a>
      files: {/next: <title>Next</title>}
      alone: true
      steps: |
        click button
        dialog dismiss
        click a
        get title
        > held
