- topic: Forms
  cases:
    - name: fill replaces, and keys go on from its end
      page: <textarea>old</textarea><div contenteditable>old <b>text</b></div>
      steps: |
        fill textarea new
        press Enter
        press Space
        keyboard inserttext line
        get value textarea
        > new
        >  line
        fill div fresh
        type div er
        get text div
        > fresher
    - name: select takes several options, by value or label
      page: |
        <select multiple onchange="log.textContent = [...selectedOptions].map((o) => o.value)"><option value="1">One<option value="2">Two<option value="3" disabled>Three</select>
        <p id="log"></p>
      steps: |
        select select 1 Two
        get text #log
        > 1,2
    - name: check works a hidden box through its label
      page: |
        <input id="styled" type="checkbox" style="display: none"><label for="styled">Styled</label>
      steps: |
        find label Styled check
        is checked #styled
        > true
        uncheck #styled
        is checked #styled
        > false
    - name: a password field takes no literal
      page: <input type="password">
      steps: |
        fill input hunter22
        ! UNSAFE_SECRET password field
        get value input
        >
    - name: check misses the link in a label
      page: |
        <title>index</title>
        <input id="ok" type="checkbox" style="position:absolute;width:1px;height:1px;margin:-1px;clip:rect(0,0,0,0)">
        <label for="ok"><span style="display:inline-block;width:16px;height:16px;border:1px solid"></span> I accept <a href="terms.html">the terms and conditions of sale</a> in full</label>
      files:
        /terms.html: |
          <h1>Terms</h1>
      steps: |
        check #ok
        expect checked #ok
        expect title index
    - name: a field under its own widget's decoration
      page: |
        <div id="control" style="position:relative;width:240px;height:36px;border:1px solid"><input id="q" role="combobox" aria-label="Fruit" style="width:2px;border:0;padding:0;margin:9px"><div id="value" style="position:absolute;left:8px;top:9px;color:#666">Choose…</div></div><div id="menu" role="listbox"></div>
        <script>
        const show=()=>menu.innerHTML=['Apple','Pear','Plum'].filter(f=>f.includes(q.value)).map(f=>`<div role="option">${f}</div>`).join('');
        const take=f=>{value.textContent=f;q.value='';menu.innerHTML=''};
        control.onmousedown=e=>{e.preventDefault();q.focus();show()};q.oninput=show;q.onblur=()=>menu.innerHTML='';
        q.onkeydown=e=>e.key=='Enter'&&take(menu.firstChild.textContent);menu.onmousedown=e=>e.preventDefault();menu.onclick=e=>take(e.target.textContent);
        </script>
      steps: |
        find role combobox click --name Fruit
        find role option click --name Pear
        expect text #value Pear
        find role combobox fill Plu --name Fruit
        press Enter
        expect text #value Plum
    - name: upload answers the chooser that a button opens
      page: |
        <input id="hidden" type="file" hidden onchange="out.textContent='hidden '+this.files[0].name"><button id="pick">Attach</button><button id="other" onclick="out.textContent='other'">Other</button><p id="out"></p>
        <script>pick.onclick=()=>{const i=document.createElement('input');i.type='file';i.onchange=()=>out.textContent='made '+i.files[0].name;i.click()}</script>
      uploads: {note.txt: hello}
      steps: |
        upload #hidden note.txt
        expect text #out "hidden note.txt"
        upload #pick note.txt
        expect text #out "made note.txt"
    - name: fill takes a value for each kind of picker
      page: |
        <form action="/sent"><input name="a" type="date"><input name="b" type="time"><input name="c" type="datetime-local"><input name="d" type="month">
        <input name="e" type="week"><input name="f" type="color"><input name="g" type="range"><input name="h" type="number"><button>Send</button></form>
      steps: |
        fill [name=a] 2031-07-04
        fill [name=b] 09:45
        fill [name=c] 2031-07-04T09:45
        fill [name=d] 2031-07
        fill [name=e] 2031-W27
        fill [name=f] #00FF7f
        fill [name=g] 73
        fill [name=h] -25
        click button
        < ^GET /sent\?a=2031-07-04&b=09%3A45&c=2031-07-04T09%3A45&d=2031-07&e=2031-W27&f=%2300ff7f&g=73&h=-25
    - name: fill takes a value that the browser spells otherwise
      page: <input id="when" type="datetime-local"><input id="level" type="range">
      steps: |
        fill #when 2031-07-04T09:45:00
        expect value #when 2031-07-04T09:45
        fill #level 30.0
        expect value #level '^30(\.0)?$' --regex
    - name: fill fails on what a field cannot hold
      page: <input id="n" type="number"><input id="r" type="range" max="10"><input id="c" type="checkbox"><input id="locked" readonly>
      steps: |
        fill #n many
        ! STEP_FAILED number
        fill #n 0x1F
        ! STEP_FAILED number
        fill #r 11
        ! STEP_FAILED does not accept
        fill #c yes
        ! TIMEOUT not an editable field
        fill #locked text
        ! TIMEOUT
    - name: fill with nothing empties each kind of field
      page: |
        <input id="a" value="x"><input id="b" type="number" value="5"><input id="c" type="date" value="2031-07-04"><input id="d" type="email" value="a@b.test">
        <div id="e" contenteditable>old <b>text</b></div><script>oninput = (e) => say(e.target.id + "=" + (e.target.value ?? e.target.textContent))</script>
      steps: |
        fill #a ""
        fill #b ""
        fill #c ""
        fill #d ""
        fill #e ""
        expect title "a= b= c= d= e="
    - name: fill replaces a number that is half typed
      page: <input type="number" oninput="document.title = validity.badInput + ' ' + value">
      steps: |
        type input 1e
        expect title true
        fill input ""
        expect title false
    - name: leaving a filled field reports the change once
      page: <input id="a" onchange="say('changed', value)" onblur="say('left')"><input id="b">
      steps: |
        fill #a one
        fill #b two
        expect title "changed one left"
    - name: fill waits until a field can be edited
      page: <input id="field" readonly><button onclick="setTimeout(() => field.readOnly = false, 200)">Edit</button>
      steps: |
        click button
        fill #field text
        expect value #field text
    - name: fill into an editor that moves the caret on focus
      page: <div contenteditable onfocus="getSelection().collapse(this, 0)">draft</div>
      steps: |
        fill div final
        expect text div final
    - name: fill into an editor that draws its own text
      page: <div contenteditable onbeforeinput="event.preventDefault(); say(event.data)"></div>
      steps: |
        fill div once
        expect title once
    - name: fill one paragraph of an editor
      page: <div contenteditable><p id="a">First</p><p id="b">Second</p></div>
      steps: |
        fill #b Last
        expect text div FirstLast
    - name: fill a field that is swapped for another on focus
      page: <p id="cell"><input onfocus="cell.innerHTML = '<input id=live>'; live.focus()"></p>
      steps: |
        fill input text
        expect value #live text
    - name: fill never writes into the field that had the focus before
      page: <input id="first"><div inert><input id="asleep"></div><input id="shy" onfocus="blur()">
      steps: |
        fill #first one
        fill #asleep two
        ! TIMEOUT
        fill #shy three
        ! STEP_FAILED focus
        expect value #first one
    - name: fill and select in a shadow root are heard outside it
      page: |
        <div id="host" oninput="say(event.composedPath()[0].value)"></div>
        <script>host.attachShadow({ mode: "open" }).innerHTML = "<input id=a><input id=b type=time><select><option>S<option>L</select>"</script>
      steps: |
        fill #a text
        fill #b 08:30
        select select L
        expect title "text 08:30 L"
    - name: a fill, a select and a check that each load a page
      page: <form action="/second"><input name="day" type="date" oninput="form.submit()"></form>
      files:
        /second: <form action="/third"><select name="size" onchange="form.submit()"><option>S<option>L</select></form>
        /third: <form action="/done"><input name="all" type="checkbox" onchange="form.submit()"></form>
        /done: <title>Done</title>
      steps: |
        fill input 2031-07-04
        select select L
        check input
        get url
        > ${site}/done?all=on
    - name: select waits for an option that comes late
      page: |
        <select id="land" onchange="setTimeout(() => town.add(new Option('Ghent')), 200)"><option>France<option>Belgium</select>
        <select id="town" onchange="say(value)"><option>Choose<optgroup label="Shut" disabled><option>Lille</optgroup></select>
      steps: |
        select #town Lille
        ! TIMEOUT disabled
        select #land Belgium
        select #town Ghent
        expect title Ghent
    - name: check leaves a ticked box alone, and chooses a radio button
      page: <form onchange="say(event.target.id)"><input id="box" type="checkbox" checked><input id="a" name="r" type="radio" checked><input id="b" name="r" type="radio"></form>
      steps: |
        check #box
        check #b
        uncheck #box
        expect title "b box"
    - name: check and uncheck a switch that is drawn by the page
      page: <div role="switch" aria-checked="false" onclick="ariaChecked = ariaChecked !== 'true'; say(ariaChecked)">Dark</div>
      steps: |
        check div
        check div
        uncheck div
        expect title "true false"
    - name: uncheck clears a box that is half ticked
      page: <input id="all" type="checkbox" onchange="document.title = checked + ' ' + indeterminate"><script>all.indeterminate = true</script>
      steps: |
        uncheck #all
        expect title "false false"
    - name: check fails if the page cancels the click
      page: <input type="checkbox" onclick="return false">
      steps: |
        check input
        ! TIMEOUT did not change
    - name: uploaded files reach the server
      page: <form action="/sent" method="post" enctype="multipart/form-data"><input name="f" type="file" multiple><button>Send</button></form>
      uploads: {a.txt: first, "b é.txt": second}
      steps: |
        upload input a.txt "b é.txt"
        click button
        < filename="a.txt"(.*\n)+first(.*\n)+.*filename="b é.txt"(.*\n)+second
    - name: a second upload replaces the first
      page: <input type="file" multiple onchange="say([...files].map((f) => f.name))">
      uploads: {a.txt: first, b.txt: second}
      steps: |
        upload input a.txt
        upload input b.txt
        expect title "a.txt b.txt"
    - name: a form that the browser finds invalid can be mended
      page: <form action="/sent"><input name="q" required><br><button>Send</button></form>
      steps: |
        click button
        fill input text
        click button
        < ^GET /sent\?q=text
