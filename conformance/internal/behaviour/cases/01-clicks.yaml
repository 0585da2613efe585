- topic: Clicks
  cases:
    - name: a click is trusted input, in a mouse's order
      page: |
        <button>Go</button>
        <script>
          for (const type of ["pointerdown", "mousedown", "focusin", "pointerup", "mouseup", "click"])
            addEventListener(type, (e) => e.target.localName === "button" && say(e.isTrusted ? type : "synthetic"));
        </script>
      steps: |
        click button
        expect title "pointerdown mousedown focusin pointerup mouseup click"
    - name: two clicks are not a double click
      page: <button onclick="textContent += event.detail" ondblclick="textContent += 'D'">:</button>
      steps: |
        click button
        click button
        dblclick button
        get text button
        > :1112D
    - name: a submit button reaches the server
      page: <form action="/sent" method="post"><button name="choice" value="yes">Send</button></form>
      files: {/sent: <title>Sent</title>}
      steps: |
        click button
        < ^POST /sent (.*\n)+choice=yes$
        get title
        > Sent
    - name: an overlay that stays fails the click
      page: '<button>Buy</button><div id="banner" style="position: fixed; inset: 0"></div>'
      steps: |
        click button
        ! TIMEOUT button is covered by div#banner
    - name: an overlay that goes is waited for
      page: |
        <button onclick="textContent = 'clicked'">Buy</button><div id="banner" style="position: fixed; inset: 0"></div>
        <script>setTimeout(() => banner.remove(), 300)</script>
      steps: |
        click button
        get text button
        > clicked
    - name: an overlay that the mouse brings up gets no click
      page: |
        <button onclick="textContent = 'clicked'" onmouseover="onmouseover = null; tip.hidden = false; setTimeout(() => tip.remove(), 300)">Go</button>
        <div id="tip" hidden onclick="document.title = 'wrong'" style="position: fixed; inset: 0"></div>
      steps: |
        click button
        get text button
        > clicked
        get title
        >
    - name: a moving button is clicked when it rests
      page: |
        <button onclick="textContent = getAnimations().length ? 'early' : 'clicked'">Go</button>
        <script>document.querySelector("button").animate({ marginLeft: ["0", "300px"] }, 400)</script>
      steps: |
        click button
        get text button
        > clicked
    - name: a disabled, hidden or missing target fails the click
      page: <button id="off" disabled>Off</button><button id="unseen" hidden>Unseen</button>
      steps: |
        click #off
        ! TIMEOUT button#off is disabled
        click #unseen
        ! TIMEOUT button#unseen is hidden
        find text Nowhere
        ! TIMEOUT nothing matches find text Nowhere
    - name: an icon that is only generated content
      page: '<style>i::after { content: "★" }</style><i onclick="say(''starred'')"></i>'
      steps: |
        click i
        expect title starred
    - name: one pixel, at fractions of a pixel
      page: |
        <style>b { position: absolute; width: 1px; height: 1px; background: red }</style>
        <b id="a" style="left: 40px; top: 40px"></b><b id="b" style="left: 60.5px; top: 40.5px"></b>
        <b id="c" style="left: 80.3px; top: 40.8px"></b><b id="d" style="left: 100.7px; top: 40.2px"></b>
        <script>onclick = (e) => say(e.target.id)</script>
      steps: |
        click #a
        click #b
        click #c
        click #d
        expect title "a b c d"
    - name: a link that wraps over two lines
      page: '<p style="width: 30ch; font-family: monospace">Before you order, read <a href="#" onclick="say(''followed'')">our short terms</a> with care.</p>'
      steps: |
        click a
        expect title followed
    - name: a button of which only a corner is in the window
      page: '<button style="position: fixed; left: -180px; top: -80px; width: 200px; height: 100px" onclick="say(''clicked'')">Go</button>'
      steps: |
        click button
        expect title clicked
    - name: a caption that leaves the pointer to its button
      page: '<div role="button" onclick="say(''saved'')"><p style="pointer-events: none"><b>Save</b></p></div>'
      steps: |
        find text Save
        expect title saved
    - name: a disabled fieldset disables all but its legend
      page: <fieldset disabled onclick="say(event.target.id)"><legend><button id="head">Edit</button></legend><button id="rest">Save</button></fieldset>
      steps: |
        click #rest
        ! TIMEOUT disabled
        click #head
        expect title head
    - name: a button that is made anew when the mouse comes
      page: |
        <p id="slot"><button onmouseover="slot.innerHTML = '<button id=fresh>Go</button>'">Go</button></p>
        <script>onclick = (e) => say(e.target.id)</script>
      steps: |
        click button
        expect title fresh
    - name: a row that gives way to another when the mouse comes
      page: |
        <style>button { display: block; height: 40px; width: 200px }</style>
        <button id="extra" hidden>Extra</button><button id="wanted" onmouseover="extra.hidden = false">Wanted</button>
        <script>onclick = (e) => say(e.target.id)</script>
      steps: |
        click #wanted
        expect title wanted
    - name: a drawer that slides in from outside the window
      page: |
        <button id="menu" onclick="drawer.style.left = 0">Menu</button>
        <nav id="drawer" style="position: fixed; top: 50px; left: -300px; width: 250px; transition: left 0.3s 0.1s"><button onclick="say(drawer.offsetLeft)">Home</button></nav>
      steps: |
        click #menu
        click "nav button"
        expect title 0
    - name: hover opens a menu, and leaving closes it
      page: |
        <style>li ul { display: none } li:hover ul { display: block }</style>
        <ul><li id="shop" onmouseleave="say('left')">Shop<ul><li><button onclick="say('mugs')">Mugs</button></ul></ul><h1>Title</h1>
      steps: |
        hover #shop
        click button
        hover h1
        expect hidden button
        expect title "mugs left"
    - name: a press has a mouse's buttons and place
      page: |
        <button style="position: absolute; left: 100px; top: 100px; width: 200px; height: 60px">Go</button>
        <script>onpointerdown = onpointerup = (e) => say(e.pointerType, e.button, e.buttons, e.clientX, e.clientY)</script>
      steps: |
        click button
        expect title "mouse 0 1 200 130 mouse 0 0 200 130"
    - name: a double click selects a word
      page: <p>Pick <b ondblclick="say(getSelection())">cherries</b> today</p>
      steps: |
        dblclick b
        expect title cherries
    - name: a click after a select was opened
      page: <select><option>Plain white<option>Dark blue<option>Bright red<option>Pale green</select><p><button onclick="say('clicked')">Next</button>
      steps: |
        click select
        click button
        expect title clicked
    - name: a click after a date or colour picker was opened
      page: <input type="date"><input type="color"><p><button onclick="say('clicked')">Next</button>
      steps: |
        click [type=date]
        click button
        click [type=color]
        click button
        expect title "clicked clicked"
    - name: a click after a file input was clicked
      page: <input type="file"><p><button onclick="say('clicked')">Next</button>
      steps: |
        click input
        click button
        expect title clicked
    - name: a click after the page asked for a permission
      page: |
        <button id="ask" onclick="navigator.geolocation.getCurrentPosition(() => {}); Notification.requestPermission()">Ask</button>
        <button id="next" onclick="say('clicked')">Next</button>
      steps: |
        click #ask
        click #next
        click #next
        expect title "clicked clicked"
    - name: a page that keeps every mouse event to itself
      page: |
        <button>Go</button>
        <script>
          for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"])
            addEventListener(type, (e) => { e.stopImmediatePropagation(); type === "click" && say(e.target.localName) }, true);
        </script>
      steps: |
        click button
        expect title button
    - name: a click counts as the user's gesture
      page: <button onclick="say(navigator.userActivation.isActive)">Go</button>
      steps: |
        click button
        expect title true
