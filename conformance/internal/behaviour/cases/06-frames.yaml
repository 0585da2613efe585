- topic: Frames
  cases:
    - name: frames of two sites in shadow roots
      page: |
        <h1>Top</h1><div style="height: 2000px"></div><div id="holder"></div>
        <script>holder.attachShadow({ mode: "open" }).innerHTML = '<iframe title="Middle" width="500" height="300" src="${other}/middle"></iframe>'</script>
      files:
        /middle: |
          <iframe title="Inner" src="/inner" style="margin: 20px; border: 9px solid; padding: 7px"></iframe>
          <script>frames[0].touchedBeforeItLoads = true</script>
        /inner: |
          <p id="said">nothing</p><div id="host"></div><input aria-label="Note"><input type="file" onchange="said.textContent = files[0].name">
          <a href="/next">Next</a>
          <script>
            host.attachShadow({ mode: "open" }).innerHTML = "<button>Deep</button>";
            host.shadowRoot.firstChild.onclick = (e) => (said.textContent = "clicked " + e.isTrusted);
          </script>
        /next: <p id="said">next page</p>
      uploads: {note.txt: text}
      steps: |
        snapshot -i
        > - heading "Top" [level=1]
        > - Iframe "Middle"
        >   - Iframe "Inner"
        >     - button "Deep"
        >     - textbox "Note"
        >     - button "Choose File"
        >     - link "Next"
        find role button click --name Deep
        get text #said
        > clicked true
        type input ab
        keyboard type cd
        press Backspace
        get value input
        > abc
        upload [type=file] note.txt
        expect text #said note.txt
        get count "h1, p"
        > 2
        find last "h1, p" text
        > note.txt
        click a
        get text #said
        > next page
    # Each engine has its own errors for a call whose document goes away, and none of them may fail a step.
    - name: reads outlast frames that come and go
      page: |
        <h1>Top</h1><iframe src="/reloading"></iframe><div id="holder"></div>
        <script>
          const hosts = ["${site}", "${other}"];
          const replace = () => {
            holder.innerHTML = '<iframe src="' + hosts.reverse()[0] + '/still"></iframe>';
            holder.firstChild.onload = () => setTimeout(replace, 20);
          };
          replace();
        </script>
      files: {/reloading: "<p>Inner</p><script>setTimeout(() => location.reload(), 30)</script>", /still: <p>Inner</p>}
      repeat: 6
      steps: |
        get count h1
        > 1
        snapshot -i
        > - heading "Top" [level=1]
    - name: frames with no usable document fail no step
      page: |
        <h1>Top</h1><input aria-label="Field"><iframe sandbox src="/still"></iframe><iframe sandbox srcdoc="<p>Inner"></iframe>
        <iframe src="/denied"></iframe><iframe src="/empty"></iframe><iframe src="/broken"></iframe><iframe src="http://off.test/"></iframe>
        <iframe src="/data.json"></iframe><iframe src="data:text/plain,text"></iframe><iframe hidden src="/still"></iframe><iframe></iframe>
        <object data="/logo.svg"></object><embed src="/logo.svg"><div id="host"></div>
        <div style="height: 20000px"></div><iframe loading="lazy" src="/still"></iframe>
        <script>host.attachShadow({ mode: "closed" }).innerHTML = "<iframe src=/still></iframe>"</script>
      files:
        /still: <p>Inner</p>
        /logo.svg: <svg xmlns="http://www.w3.org/2000/svg"><circle r="5"/></svg>
        /denied: {headers: {X-Frame-Options: deny}, body: <p>Inner}
        /empty: {status: 204}
        /broken: {abort: true}
        /data.json: "{}"
      steps: |
        get count #nothing
        > 0
        snapshot
        focus input
        keyboard type a
        get value input
        > a
    - name: a lazy frame holds up no read
      page: |
        <button id="go" onclick="this.textContent='pressed'">Go</button><div style="height:9000px"></div><iframe loading="lazy" title="Map" src="inner.html"></iframe>
      files:
        /inner.html: |
          <p>Inner</p>
      steps: |
        click #go
        expect text #go pressed
        snapshot
        expect count .absent 0
    - name: a lazy frame holds up no late target
      page: |
        <button id="open" onclick="setTimeout(()=>slot.innerHTML='<button id=go>Go</button>',500)">Open</button><p id="slot" onclick="event.target.textContent='pressed'"></p><div style="height:9000px"></div><iframe loading="lazy" title="Map" src="inner.html"></iframe>
      files:
        /inner.html: |
          <p>Inner</p>
      steps: |
        click #open
        click #go
        expect text #go pressed
    - name: a frame that may run no script is read and clicked
      page: |
        <button id="top" onclick="this.textContent='pressed'">Top</button><iframe sandbox title="Mail" src="mail.html"></iframe>
      files:
        /mail.html: |
          <h1 id="mail">Your receipt</h1><label><input id="seen" type="checkbox"> Seen</label>
      steps: |
        snapshot
        click #top
        expect text #top pressed
        expect text #mail "Your receipt"
        check #seen
        expect checked #seen
    - name: a frame that may run no script is never taken for empty
      page: |
        <iframe sandbox="allow-same-origin" srcdoc="<p class=error>Payment failed</p>"></iframe>
      steps: |
        expect visible .error
        expect count .error 1
        expect hidden .error
        ! EXPECT_FAILED
    - name: a frame of a frameset
      page: <frameset cols="30%,*"><frame src="/menu"><frame name="main" src="/start"></frameset>
      files: {/menu: <a href="/prices" target="main">Prices</a>, /start: <h1>Start</h1>, /prices: <h1>Price list</h1>}
      steps: |
        click a
        expect text h1 "Price list"
    - name: a small target in frames that are scaled
      page: '<iframe src="${other}/middle" style="width: 600px; height: 400px; border: 7px solid; scale: 0.75"></iframe>'
      files:
        /middle: '<iframe src="${site}/inner" style="border: 5px solid; scale: 0.6; translate: 50px 30px"></iframe>'
        /inner: '<p style="margin: 80px 200px; width: 10px; height: 10px" onclick="fetch(''/clicked'')"></p>'
      steps: |
        click p
        < ^GET /clicked
    - name: a target in a frame that is rotated
      page: '<iframe src="/inner" style="margin: 150px; rotate: 30deg"></iframe>'
      files: {/inner: <button onclick="fetch('/clicked')">Go</button>}
      steps: |
        click button
        < ^GET /clicked
    - name: a target in a frame that is zoomed
      page: '<iframe src="/inner" style="margin: 20px; zoom: 2"></iframe>'
      files: {/inner: '<button style="margin: 90px 0 0 200px" onclick="fetch(''/clicked'')">Go</button>'}
      steps: |
        click button
        < ^GET /clicked
    - name: a fixed button in another site's frame, far down
      page: '<div style="height: 4000px"></div><iframe src="${other}/inner"></iframe>'
      files: {/inner: '<button style="position: fixed; bottom: 10px" onclick="fetch(''/clicked'')">Go</button>'}
      steps: |
        click button
        < ^GET /clicked
    - name: a target low in a tall frame in a short pane
      page: '<div style="height: 200px; overflow: auto"><iframe src="${other}/inner" height="2500"></iframe></div>'
      files: {/inner: '<button style="margin-top: 2200px" onclick="fetch(''/clicked'')">Go</button>'}
      steps: |
        click button
        < ^GET /clicked
    - name: an overlay above a frame fails the click
      page: '<iframe src="/inner"></iframe><div id="veil" style="position: fixed; inset: 0"></div>'
      files: {/inner: <button>Go</button>}
      steps: |
        click button
        ! TIMEOUT covered by div#veil
    - name: a hidden frame's content is not visible
      page: '<button onclick="box.style.visibility = ''hidden''">Hide</button><iframe id="box" src="/inner"></iframe>'
      files: {/inner: <p>Card number</p>}
      steps: |
        expect visible p
        click button
        expect hidden p
        wait p
        ! TIMEOUT its frame is hidden
        wait --text "Card number"
        ! TIMEOUT does not show
    - name: a frame that goes to another site and back
      page: <iframe src="/first"></iframe>
      files:
        /first: <a href="${other}/second">Pay</a>
        /second: <form action="${site}/third"><input name="code"></form>
        /third: <button onclick="textContent = location.search">Show</button>
      steps: |
        click a
        type input 42
        press Enter
        click button
        expect text button ?code=42
    - name: a click that removes its own frame
      page: <iframe src="${other}/consent"></iframe><script>onmessage = () => { document.querySelector("iframe").remove(); say("gone") }</script>
      files: {/consent: '<button onmousedown="parent.postMessage('''', ''*'')">Accept</button>'}
      steps: |
        click button
        expect title gone
        expect count button 0
    - name: a frame that is moved in the page
      page: <button id="move" onclick="dock.append(box)">Move</button><iframe id="box" src="/inner"></iframe><div id="dock"></div>
      files: {/inner: <button id="go" onclick="top.document.title = frameElement.parentNode.id">Go</button>}
      steps: |
        click #move
        click #go
        expect title dock
    - name: a link in a frame that loads the whole page
      page: <iframe src="${other}/inner"></iframe>
      files: {/inner: '<a href="${site}/next" target="_top">Leave</a>', /next: {body: <title>Next</title>, delay: 100ms}}
      steps: |
        click a
        get title
        > Next
    - name: an editor in a frame that the page wrote
      page: |
        <iframe id="box"></iframe>
        <script>
          const doc = box.contentDocument;
          doc.write("<!doctype html><body id=editor>draft");
          doc.close();
          doc.designMode = "on";
          doc.oninput = () => (document.title = doc.body.textContent);
        </script>
      steps: |
        fill #editor Dear
        type #editor est
        expect title Dearest
    - name: frames from srcdoc, a blob and a data URL
      page: |
        <script>
          const html = (id) => `<button id=${id} onclick="parent.postMessage(id, '*')">Go</button>`;
          onmessage = (e) => say(e.data);
          for (const source of [{ srcdoc: html("a") }, { src: URL.createObjectURL(new Blob([html("b")], { type: "text/html" })) }, { src: "data:text/html," + html("c") }])
            document.documentElement.append(Object.assign(document.createElement("iframe"), source));
        </script>
      steps: |
        click #a
        click #b
        click #c
        expect title "a b c"
    - name: a sandboxed frame that may run scripts
      page: <iframe sandbox="allow-scripts" src="/inner"></iframe>
      files: {/inner: <input id="who"><button onclick="textContent = who.value">Go</button>}
      steps: |
        fill input Ada
        keyboard type m
        click button
        expect text button Adam
    - name: a document in an object element
      page: <object data="/inner.html" width="300" height="100"></object>
      files: {/inner.html: <button onclick="fetch('/clicked')">Go</button>}
      steps: |
        click button
        < ^GET /clicked
    - name: the focus goes from frame to frame and back to the page
      page: <input id="name"><iframe src="${other}/card"></iframe><iframe src="${other}/code"></iframe>
      files: {/card: <input id="card">, /code: <input id="code">}
      steps: |
        type #card 4242
        type #code 123
        fill #name Ad
        keyboard type a
        press Tab
        press End
        keyboard type 9
        expect value #name Ada
        expect value #card 42429
        expect value #code 123
        expect --not focused #code
    - name: a frame whose server stays silent holds up no step
      page: |
        <button id="add" onclick="this.after(Object.assign(document.createElement('iframe'), { src: '${other}/silent' }))">Add</button><input>
      files: {/silent: {delay: 1h}}
      steps: |
        click #add
        < ^GET /silent
        type input text
        expect count .absent 0
        expect value input text
