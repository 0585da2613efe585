- topic: Reading
  cases:
    - name: get, find and is
      page: <p id="p">One <span hidden>unseen </span><b>two</b></p><ul><li>Ant<li>Bee<li hidden>Cat</ul>
      steps: |
        get text #p
        > One two
        get html #p
        > One <span hidden="">unseen </span><b>two</b>
        get attr #p title
        > null
        get count li
        > 3
        find nth -2 li text
        > Bee
        is visible #nothing
        > false
        is enabled #nothing
        ! STEP_FAILED nothing matches #nothing
        get text "a["
        ! STEP_FAILED selector
    - name: expectations of text, classes and attributes
      page: |
        <title> Two  words </title><p id="p" class="a b  c" data-x="">One <span hidden>unseen </span><b>two</b></p>
        <script>setTimeout(() => p.dataset.late = "yes", 300)</script>
      steps: |
        expect attr #p data-late yes
        expect text #p "One unseen two"
        expect text #p "one TWO" --inner-text --ignore-case
        expect text #p "^One(?= unseen)" --regex
        expect class #p "c a" --contains
        expect --not class #p "a z" --contains
        expect attr #p data-x
        expect --not attr #p title
        expect title "Two words"
        expect url **/
    - name: expectations of state
      page: |
        <div id="blank"> </div><ul><li>Ant<li hidden>Cat</ul><input id="f" value="v" readonly><input id="g" autofocus><input id="c" type="checkbox" checked>
        <button disabled>Off</button>
      steps: |
        expect value #f v
        expect empty #blank
        expect --not editable #f
        expect editable #g
        expect focused #g
        expect checked #c
        expect disabled find role button --name off
        expect hidden find text Cat
        expect hidden #nothing
        expect --not attached #nothing
        expect count #nothing 0
    - name: an expectation that is not met says what it received
      page: <p id="p">One <span hidden>unseen </span><b>two</b></p><ul><li>Ant<li hidden>Cat</ul><input id="c" type="checkbox" checked>
      steps: |
        expect --timeout 100 text #p Three
        ! EXPECT_FAILED expected: "Three" received: "One unseen two"
        expect --timeout 100 --not enabled #nothing
        ! EXPECT_FAILED received: nothing matches #nothing
        expect --timeout 100 unchecked #c
        ! EXPECT_FAILED expected: unchecked received: checked
        expect --timeout 100 --not visible li
        ! EXPECT_FAILED expected: not visible received: visible
    - name: console lines and errors
      page: |
        <script src="/log.js"></script><button onclick="console.log('again'); console.log('again')">Log</button><img src="/missing">
        <script>fetch("http://off.test:1/").catch(() => {})</script>
      files:
        /log.js: |
          console.log("text", 1.5, true, null, undefined, NaN);
          console.warn("%s has %d items", "list", 3);
          console.error({a: 1, b: "two", c: [3]}, [1, "x"], document.documentElement);
          console.info("info"); console.debug("debug");
          throw new TypeError("boom");
      steps: |
        console
        > [log] text 1.5 true null undefined NaN
        > [warn] list has 3 items
        > [error] {a: 1, b: "two", c: <array>} [1, "x"] <node>
        > [info] info
        > [debug] debug
        console --clear
        click button
        console
        > [log] again
        > [log] again
        # Engines disagree on which column of a throw statement is at fault.
        errors
        ~ \ATypeError: boom \(${site}/log.js:5:\d+\)\z
        errors --clear
        errors
        >
    - name: a request that fails is no error of the page's
      page: <script>fetch("${other}/broken").catch(() => document.title = "failed")</script>
      files: {/broken: {abort: true}}
      steps: |
        expect title failed
        errors
        >
    - name: half an emoji in a log line and an error
      page: |
        <button onclick="console.log(cut); out.textContent = 'clicked'; throw new Error(cut)">Go</button><p id="out"></p>
        <script>const cut = "Hi 😀".slice(0, 4); for (let n = 0; n < 5; n++) console.log(cut)</script>
      steps: |
        click button
        expect text #out clicked
        console
        ~ ^\[log\] Hi \x{FFFD}(\n\[log\] Hi \x{FFFD}){5}$
        errors
        ~ ^Error: Hi \x{FFFD}
    - name: rendered text includes shadow roots
      page: |
        <p>light</p><x-a id=x></x-a><script>x.attachShadow({mode:"open"}).innerHTML="<p>shadow error</p>"</script>
      steps: |
        expect text #x "shadow error" --inner-text
        get text #x
        > shadow error
    - name: a visible match is read before a hidden one
      page: <p hidden>Total hidden</p><p>Total 12</p>
      steps: |
        find text Total text
        > Total 12
    - name: an icon font's glyph is no name for a button
      page: '<style>button::before { content: "\e900" }</style><main><button></button></main>'
      steps: |
        a11y -s main
        ~ button-name
