- topic: Scope
  cases:
    - name: --in and --has-text find the row
      page: &rows |
        <table><tr><td><table>
          <tr><td>Green tea <td><input> <button onclick="say('green')">Edit</button>
          <tr><td>Black <b>TEA</b> <td><input> <select><option>S<option>M</select> <button onclick="say('black')">Edit</button>
        </table><button onclick="say('outer')">Edit</button></table>
      steps: |
        find role button --name Edit --in tr --has-text "black tea"
        click button --in tr --has-text green
        fill input two --in tr --has-text black
        select --in tr --has-text black select M
        expect value select M
        get count button --in tr --has-text tea
        > 2
        find last input value
        > two
        click button --in tr --has-text coffee
        ! TIMEOUT nothing matches button --in tr --has-text coffee
        get title
        > black green
    - name: --has-text alone narrows the element, to the innermost
      page: <div id="all"><div onclick="say('a')">One</div><div onclick="say('b')">Two <script>"One"</script></div></div>
      steps: |
        get count div --has-text one
        > 1
        click div --has-text two
        get title
        > b
    - name: a container can be around a shadow root, or in a frame
      page: |
        <li>First <p><template shadowrootmode="open"><button onclick="say('first')">Go</button></template></p>
        <li><p><template shadowrootmode="open">Second <button onclick="say('second')">Go</button></template></p>
        <iframe src="/frame"></iframe>
      files: {/frame: <li>Third <button onclick="parent.say('third')">Go</button>}
      steps: |
        click button --in li --has-text second
        click button --in li --has-text third
        get title
        > second third
    - name: find has every action
      page: <label>Name <input value="A"></label><label><input type="checkbox" checked> Wrap</label><a href="/x" ondblclick="say('twice')" onclick="return false">Link</a>
      steps: |
        find label Name type da
        find label Wrap uncheck
        find role link dblclick
        find label Name value
        > Ada
        find role link attr href
        > /x
        expect unchecked find label Wrap
        get title
        > twice

- topic: Clicks
  cases:
    - name: with the right button, which is let go
      page: <p oncontextmenu="say('menu' + event.button)" onclick="say('left' + event.buttons)">Row</p>
      steps: |
        click p --button right
        click p
        expect title "menu2 left0"
    - name: with the middle button
      page: <p onauxclick="say(event.button)" onclick="say('left')">Row</p>
      steps: |
        click p --button middle
        expect title 1
    - name: with modifiers, which are let go afterwards
      page: <p onclick="say([event.shiftKey, event.ctrlKey, event.altKey].map(Number).join(''))">Row</p><input>
      steps: |
        click p --modifiers Shift,Control
        click p
        expect title "110 000"
        type input Zoë
        expect value input Zoë
    - name: at a point, which is scrolled to
      page: |
        <div style="position: relative"><canvas width="300" height="3000" onclick="say(event.offsetX + ',' + event.offsetY)"></canvas>
        <b id="badge" style="position: absolute; left: 200px; top: 0; width: 50px; height: 50px"></b></div>
      steps: |
        click canvas --at 10,2900
        click canvas --at 0,5
        click canvas --at 210,10
        ! TIMEOUT is covered by b#badge
        click canvas --at 300,10
        ! TIMEOUT is only 300 by 3000
        get title
        > 10,2900 0,5

- topic: Tabs and dialogs
  cases:
    - name: a new tab shares the cookies, and the old one keeps its page
      page: <title>First</title><script>document.cookie = "a=b"</script>
      files: {/second: <script>document.title = document.cookie + " " + innerWidth</script>}
      steps: |
        open /
        tab new
        open /second
        get title
        > a=b 1280
        tab close
        get title
        > First
    - name: expect dialog sees those since the last action
      page: <button onclick="setTimeout(() => alert('Stock  is down'), 50)">Go</button><p>Text</p>
      dialogs: ["alert accepted: Stock  is down"]
      steps: |
        click button
        expect dialog "Stock is down"
        expect dialog up --contains
        ! EXPECT_FAILED received: "Stock  is down"
        click p
        expect --not dialog

- topic: Reading
  cases:
    - name: errors --strict fails on an uncaught error
      alone: true
      page: <button onclick="throw new Error('Broken')">Go</button>
      steps: |
        errors --strict
        click button
        errors --strict
        ! STEP_FAILED Broken

- topic: Settings
  cases:
    - name: the locale
      page: <script>document.title = [navigator.language, (1234.5).toLocaleString(), new Intl.DateTimeFormat().resolvedOptions().locale].join(" ")</script>
      steps: |
        set locale fr-CA
        set locale de-DE
        open /
        < ^Accept-Language: de-DE
        get title
        > de-DE 1.234,5 de-DE
    - name: the time zone
      page: <script>document.title = new Date(0).getHours() + " " + Intl.DateTimeFormat().resolvedOptions().timeZone</script>
      steps: |
        set timezone Asia/Tokyo
        open /
        get title
        > 9 Asia/Tokyo
        set timezone Mars/Olympus
        ! STEP_FAILED there is no time zone
    - name: the clock, which runs on
      page: |
        <script>
          const start = Date.now();
          say([new Date().toISOString().slice(0, 13), new Date(0).getTime(), new Date() instanceof Date]);
          say(new Intl.DateTimeFormat("en", { year: "numeric" }).format());
          setTimeout(() => say(Date.now() > start), 20);
        </script>
      steps: |
        set clock 2001-06-01T00:00:00Z
        set clock 2040-06-30T09:00:00+01:00
        open /
        expect title "2040-06-30T08,0,true 2040 true"
