- topic: Clicks
  cases:
    - name: a field's own placeholder passes the click on
      page: |
        <div style="position: relative; width: 200px" onmousedown="event.preventDefault(); field.focus()">
          <input id="field" style="width: 190px"><span style="position: absolute; inset: 0">Choose</span>
        </div>
      steps: |
        fill input Pear
        get value input
        > Pear
    - name: text over a field that passes no click on is a cover
      page: '<div style="position: relative; width: 200px"><input style="width: 190px"><span id="busy" style="position: absolute; inset: 0">Loading</span></div>'
      steps: |
        fill input Pear
        ! TIMEOUT input is covered by span#busy
    - name: a painted cover over a field is never pressed
      page: |
        <div style="position: relative; width: 200px">
          <input style="width: 190px"><span id="busy" style="position: absolute; inset: 0; background: white" onmousedown="say('pressed')">Wait</span>
        </div>
      steps: |
        fill input Pear
        ! TIMEOUT input is covered by span#busy
        expect --not title pressed --contains
    - name: a button that a script keeps shaking is clicked
      page: |
        <button id="go" style="padding: 20px" onclick="say('clicked')">Go</button>
        <script>let n = 0; (function shake() { go.style.marginLeft = `${(n += 0.37) % 5}px`; requestAnimationFrame(shake) })()</script>
      steps: |
        click button
        expect title clicked
- topic: Scrolling
  cases:
    - name: scroll moves the pane of an open dialog, and not the locked page
      page: |
        <body style="overflow: hidden; height: 3000px" onscroll="say('page')">
        <div style="position: fixed; inset: 30%; overflow: auto" onscroll="say(scrollTop)"><div style="height: 2000px"></div></div>
      steps: |
        scroll down 200
        expect title 200
    - name: scroll moves the frame that fills the page
      page: '<iframe src="/inner" style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0"></iframe>'
      files: {/inner: '<!doctype html><body style="height: 5000px" onscroll="top.document.title = scrollY">'}
      steps: |
        scroll down 200
        expect title 200
    - name: scroll finds the pane inside a wrapper
      page: '<div id="grid"><div style="height: 200px; overflow: auto" onscroll="say(scrollTop)"><div style="height: 2000px"></div></div></div>'
      steps: |
        scroll down 200 -s #grid
        expect title 200
- topic: Forms
  cases:
    - name: a click on an option of an open select chooses it and closes the list
      page: |
        <select onchange="say(value)"><option>Apple<option>Pear</select><button style="margin-left: 300px" onclick="say('next')">Next</button>
      steps: |
        click select
        find text Pear click
        click button
        expect title "Pear next"
    - name: the text of a closed select's option gives way to text that shows
      page: <select onchange="say('option')"><option>Apple<option>Pear</select><p onclick="say('paragraph')">Pear</p>
      steps: |
        find text Pear click
        expect title paragraph
    - name: a disabled option cannot be clicked
      page: <select><option>Apple<option disabled>Pear</select>
      steps: |
        find role option click --name Pear
        ! TIMEOUT option is disabled
    - name: check fails if the page draws the box anew, unticked
      page: <div onclick="innerHTML += ''"><span role="checkbox" aria-checked="false">Box</span></div>
      steps: |
        check span
        ! TIMEOUT the click did not change span
    - name: check passes if the next page shows the box ticked
      page: <input type="checkbox" onclick="setTimeout(() => location = '/filtered', 50); return false">
      files: {/filtered: <!doctype html><title>Filtered</title><input type="checkbox" checked>}
      steps: |
        check input
        expect title Filtered
    - name: type goes on before the unit that a mask adds
      page: |
        <input oninput="const n = value.slice(0, selectionStart).replace(/\D/g, ''); value = `${n} kg`; setSelectionRange(n.length, n.length); say(n)" onbeforeinput="return selectionStart < value.length || !value">
      steps: |
        type input 1
        type input 2
        expect value input "12 kg"
    - name: fill clears a mask that deletes only on the key
      page: |
        <input value="555" onkeydown="if (event.key === 'Backspace') { value = ''; return false }" oninput="value = '555'">
      steps: |
        fill input ""
        expect empty input
    - name: upload fails on a button that opens no chooser
      page: <button>Attach</button>
      uploads: {note.txt: hello}
      steps: |
        upload button note.txt
        ! STEP_FAILED opened no file chooser
- topic: Keyboard
  cases:
    - name: letters of any script are real keys
      page: <input onbeforeinput="say(event.isTrusted && event.data)">
      steps: |
        type input éЖ日€
        expect title "é Ж 日 €"
        expect value input éЖ日€
    - name: type appends to a field that selects its text on focus
      page: <input value="old" onfocus="select()">
      steps: |
        type input er
        expect value input older
    - name: fill reaches an editor that keeps its selection in a model
      page: |
        <div id="view" contenteditable>old</div>
        <script>
          let text = "old", all = false;
          const edit = (added) => { view.textContent = text = (all ? "" : text) + added; all = false };
          view.onkeydown = (e) => { all ||= e.key === "a" && (e.ctrlKey || e.metaKey) };
          view.onbeforeinput = (e) => { e.preventDefault(); edit(e.data ?? "") };
        </script>
      steps: |
        fill #view new
        expect text #view new
    - name: fill reaches an editor that is the body of a frame
      page: <input value="kept" autofocus><iframe srcdoc="<body id=editor contenteditable><p>old</p></body>"></iframe>
      steps: |
        focus input
        fill #editor new
        type #editor er
        expect value input kept
        expect text #editor newer
    - name: fill gives a rich editor each line as a paragraph
      page: <div contenteditable onbeforeinput="event.inputType.startsWith('insert') && say(event.inputType, event.data); return false"></div>
      steps: |
        fill div "one\ntwo" --escapes
        expect title "insertText one insertParagraph insertText two"
    - name: type starts where the page moves the caret on focus
      page: <input value=" kg" onfocus="setSelectionRange(0, 0)">
      steps: |
        type input 12
        expect value input "12 kg"
- topic: Reading
  cases:
    - name: a match in a frame that shows wins over a hidden one above it
      page: '<p style="visibility: hidden">Saved before</p><button onclick="hidden = true; mail.hidden = false">Show</button><iframe id="mail" hidden srcdoc="<p>Saved now</p>"></iframe>'
      steps: |
        click button
        find text Saved text
        > Saved now
