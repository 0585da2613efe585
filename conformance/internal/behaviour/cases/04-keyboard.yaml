- topic: Keyboard
  cases:
    - name: Shift, select all, Delete and Tab
      page: |
        <input id="a" onkeydown="log.textContent += [event.ctrlKey ? '^' : '', event.key, ' '].join('')"><input id="mail" type="email" value="ada"><p id="log"></p>
      steps: |
        type #a "aB!"
        press Shift+c
        get value #a
        > aB!C
        press Control+a
        press Delete
        get value #a
        >
        expect text #log "^a Delete" --contains
        press Tab
        expect focused #mail
        type #mail @example.test
        get value #mail
        > ada@example.test
    - name: a copy button fills the clipboard
      page: |
        <button id="copy" onclick="navigator.clipboard.writeText('SAVE20').then(()=>out.textContent='copied',e=>out.textContent=e.name)">Copy</button><input id="to"><p id="out"></p>
      steps: |
        click #copy
        expect text #out copied
        focus #to
        press Control+v
        expect value #to SAVE20
    - name: an editor with a model of its own gets real input
      page: |
        <pre id="view" style="border:1px solid;height:80px"></pre>
        <script>
        // Like current code editors: EditContext where the browser has it, and otherwise a tiny textarea.
        let sink;
        if (window.EditContext) { sink = document.createElement('div'); sink.tabIndex = 0; sink.editContext = new EditContext(); sink.editContext.addEventListener('textupdate', e => view.textContent += e.text) }
        else { sink = document.createElement('textarea'); sink.oninput = () => { view.textContent += sink.value; sink.value = '' } }
        sink.setAttribute('role', 'textbox'); sink.style = 'position:absolute;top:20px;left:10px;width:1px;height:16px;opacity:0'; document.body.append(sink);
        view.onmousedown = e => { e.preventDefault(); sink.focus() };
        </script>
      steps: |
        click #view
        keyboard type abc
        expect text #view abc
        keyboard type é
        expect text #view abcé
        keyboard inserttext xyz
        expect text #view abcéxyz
    - name: masks and codes that move the caret
      page: |
        <input id="card" aria-label="Card" autocomplete="off"><input id="tel" type="tel" aria-label="Phone" autocomplete="off">
        <p id="otp"><input id="o1" maxlength="1"><input maxlength="1"><input maxlength="1"><input maxlength="1"></p><p id="code"></p>
        <script>
        card.oninput = () => card.value = card.value.replace(/\D/g, '').replace(/(.{4})(?=.)/g, '$1 ');
        otp.oninput = e => { e.target.nextElementSibling?.focus(); code.textContent = [...otp.children].map(i => i.value).join('') };
        // The mask appears on focus with the caret on its first blank. A digit takes the next blank from the caret on.
        const first = () => { const i = tel.value.indexOf('_'); if (i >= 0) tel.setSelectionRange(i, i) };
        tel.onfocus = () => { tel.value ||= '(___) ___-____'; first() };
        tel.onclick = first;
        tel.onbeforeinput = e => {
          e.preventDefault();
          for (const c of e.data || '') { const i = tel.value.indexOf('_', tel.selectionStart); if (i < 0) return; tel.value = tel.value.slice(0, i) + c + tel.value.slice(i + 1); tel.setSelectionRange(i + 1, i + 1) }
        };
        </script>
      steps: |
        type #card 4000123412341234
        expect value #card "4000 1234 1234 1234"
        fill #card 5000111122223333
        expect value #card "5000 1111 2222 3333"
        type #o1 4821
        expect text #code 4821
        click #tel
        keyboard type 5550001234
        expect value #tel "(555) 000-1234"
        reload
        type #tel 5550001234
        expect value #tel "(555) 000-1234"
    - name: keys choose in an open select
      page: |
        <select id=s><option>a<option>b</select>
      steps: |
        click #s
        press ArrowDown
        press Enter
        expect value #s b
    - name: a key's events come in order
      page: |
        <input><script>for (const type of ["keydown", "keypress", "beforeinput", "input", "keyup"]) addEventListener(type, (e) => say(e.isTrusted ? type : "synthetic"))</script>
      steps: |
        type input k
        expect title "keydown keypress beforeinput input keyup"
    - name: inserted text has no key events
      page: <input onkeydown="say('key')" oninput="say(value)">
      steps: |
        focus input
        keyboard inserttext 日本語
        expect title 日本語
    - name: every printable character is typed as itself
      page: <input>
      steps: |
        type input ' !"#$%&()*+,-./09:;<=>?@AZ[\]^_`az{|}~'
        type input "'"
        get value input
        >  !"#$%&()*+,-./09:;<=>?@AZ[\]^_`az{|}~'
    - name: characters have the codes of a US keyboard
      page: <input onkeydown="event.key === 'Shift' || say(event.code, event.keyCode)">
      steps: |
        type input "q7/Q? "
        expect title "KeyQ 81 Digit7 55 Slash 191 KeyQ 81 Slash 191 Space 32"
    - name: named keys have their names and codes
      page: |
        <input onkeydown="say(event.key === event.code ? event.key : event.key + '/' + event.code, event.keyCode); return false">
      steps: |
        focus input
        press Enter
        press Escape
        press Home
        press PageDown
        press Delete
        press Insert
        press ArrowLeft
        press F2
        expect title "Enter 13 Escape 27 Home 36 PageDown 34 Delete 46 Insert 45 ArrowLeft 37 F2 113"
    - name: modifiers are held for one key, and type nothing
      page: |
        <input onkeydown="event.code === 'KeyY' && say(['ctrl', 'alt', 'shift', 'meta'].filter((m) => event[m + 'Key']).join('+') || 'none')">
      steps: |
        focus input
        press Control+Shift+y
        press Control+Alt+y
        press y
        expect title "ctrl+shift ctrl+alt none"
        expect value input y
    - name: Meta is held as a modifier
      page: <script>onkeydown = (e) => e.key === "k" && say(e.metaKey)</script>
      steps: |
        press Meta+k
        press k
        expect title "true false"
    - name: Shift with a digit types the sign above it
      page: <input>
      steps: |
        focus input
        press Shift+4
        press Shift+/
        press +
        expect value input $?+
    - name: a letter beyond ASCII can be pressed
      page: <input onkeydown="say(event.key)">
      steps: |
        focus input
        press ж
        press é
        expect value input жé
        expect title "ж é"
    - name: a key that the page cancels is not typed
      page: <input onkeydown="return !'xü'.includes(event.key)">
      steps: |
        type input axbüc
        expect value input abc
    - name: arrows, Home and Shift move the caret and select
      page: <input>
      steps: |
        type input "red mug"
        press ArrowLeft
        press ArrowLeft
        press ArrowLeft
        press Shift+Home
        keyboard type "blue "
        press End
        keyboard type s
        expect value input "blue mugs"
    - name: cut, paste and undo
      page: <input id="a"><input id="b">
      steps: |
        type #a moved
        press Control+a
        press Control+x
        expect value #a ""
        focus #b
        press Control+v
        expect value #b moved
        press Control+z
        expect value #b ""
    - name: Tab and Shift+Tab go through fields, links and buttons
      page: <main><input id="a"><a id="b" href="#">Link</a><button id="c">Go</button></main><script>addEventListener("focusin", (e) => say(e.target.id))</script>
      steps: |
        focus #a
        press Tab
        press Tab
        press Shift+Tab
        expect title "a b c b"
    - name: the page keeps the keyboard after Tab leaves its last field
      page: <input id="only" onfocus="say('focus')">
      steps: |
        focus #only
        press Tab
        press Tab
        type #only text
        expect value #only text
        expect focused #only
    - name: Enter and Space work buttons, boxes and forms
      page: <button id="b" onclick="say('pressed')">Go</button><input id="c" type="checkbox" onchange="say(checked)"><form action="/sent"><input name="q"></form>
      steps: |
        focus #b
        press Enter
        press Space
        focus #c
        press Space
        expect title "pressed pressed true"
        type [name=q] mugs
        press Enter
        < ^GET /sent\?q=mugs
    - name: Escape closes a dialog and a popover
      page: |
        <button id="a" onclick="box.showModal()">Dialog</button><dialog id="box">Text</dialog><button id="b" popovertarget="tip">Tip</button><p id="tip" popover>Text</p>
      steps: |
        click #a
        expect visible #box
        press Escape
        expect hidden #box
        click #b
        expect visible #tip
        press Escape
        expect hidden #tip
    - name: PageDown and End scroll the page
      page: '<p>Text</p><div style="height: 5000px"></div><script>onscroll = () => document.title = scrollY > 4000 ? "end" : scrollY > 400 ? "page" : ""</script>'
      steps: |
        open /
        press PageDown
        expect title page
        # A key that comes while the page still glides may be lost.
        open /?again
        press End
        expect title end
    - name: a browser's own shortcuts do not take the page away
      page: <input onkeyup="event.key === 'z' && say('typed')">
      alone: true
      steps: |
        type input a
        press Control+f
        press Control+l
        press F11
        keyboard type z
        expect value input az
    - name: typing follows the focus when the page moves it
      page: <input id="a" oninput="b.focus()"><input id="b">
      steps: |
        type #a xyé
        expect value #a x
        expect value #b yé
    - name: typing into two editors in a shadow root
      page: |
        <div id="host"></div>
        <script>host.attachShadow({ mode: "open" }).innerHTML = "<div id=a contenteditable><p>Dear</p></div><div id=b contenteditable></div>"</script>
      steps: |
        type #a est
        type #b "Zoë 🙂"
        fill #a Hello
        expect text #a Hello
        expect text #b "Zoë 🙂"
    - name: keys change a part of a date field
      page: <input type="date" value="2031-01-04">
      steps: |
        focus input
        keyboard type 07
        expect value input 2031-07-04
    - name: focus fails on an element that cannot take it
      page: <input autofocus><p>Only text</p>
      steps: |
        focus p
        ! TIMEOUT focus
    - name: type appends when the focus comes from another frame
      page: <input id="name" value="A"><iframe srcdoc="<input id=inner>"></iframe>
      steps: |
        type #inner x
        type #name da
        get value #name
        > Ada
    - name: no key comes before an editor has drawn its new paragraph
      page: |
        <div contenteditable></div>
        <script>
          let drawing = false;
          onbeforeinput = ({inputType, data}) => {
            if (data) return say(drawing ? "early" : data);
            drawing = true;
            requestAnimationFrame(() => (drawing = false));
          };
        </script>
      steps: |
        type div "a\nb\nc\nd" --escapes
        press Enter
        press e
        expect title "a b c d e"
