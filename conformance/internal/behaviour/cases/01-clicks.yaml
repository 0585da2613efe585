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
    - name: a button at the edge of a window that scrolls
      page: |
        <p id="out">none</p><button id="shut" aria-label="Close" style="position:fixed;top:100px;right:4px;width:24px;height:24px">×</button><div style="height:4000px"></div><script>onclick=e=>out.textContent=e.target.id||e.target.tagName</script>
      steps: |
        click #shut
        expect text #out shut
    - name: a button that never stops pulsing
      page: |
        <style>@keyframes pulse{to{transform:scale(1.08)}}#buy{margin:40px;padding:20px 60px;animation:pulse .8s infinite alternate linear}</style><button id="buy" onclick="out.textContent='bought'">Buy</button><p id="out"></p>
      steps: |
        click #buy
        expect text #out bought
    - name: shapes in SVG, one of them only an outline
      page: |
        <svg width="400" height="200" onclick="say(event.target.id)">
          <rect id="bar" x="10" y="40" width="30" height="120"/>
          <circle id="ring" cx="200" cy="100" r="70" fill="none" stroke="teal" stroke-width="14"/>
        </svg>
      steps: |
        click #bar
        click #ring
        expect title "bar ring"
    - name: a level line in SVG
      page: <svg width="400" height="100"><path id="edge" d="M20 50H380" stroke="gray" stroke-width="10" onclick="say('edge')"/></svg>
      steps: |
        click #edge
        expect title edge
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
    - name: a link around floated content
      page: '<a href="#" onclick="say(''followed'')"><span style="float: left; width: 90px; height: 60px; background: tan"></span></a>'
      steps: |
        find role link
        expect title followed
    - name: a button that is rotated, and one that is zoomed
      page: |
        <button id="turned" style="margin: 150px; width: 240px; rotate: 40deg">Turned</button>
        <div style="zoom: 2.5"><button id="zoomed">Zoomed</button></div>
        <script>onclick = (e) => say(e.target.id)</script>
      steps: |
        click #turned
        click #zoomed
        expect title "turned zoomed"
    - name: a button of which only a corner is in the window
      page: '<button style="position: fixed; left: -180px; top: -80px; width: 200px; height: 100px" onclick="say(''clicked'')">Go</button>'
      steps: |
        click button
        expect title clicked
    - name: a card that its parent cuts down to a strip
      page: '<div style="height: 30px; overflow: clip"><button style="height: 600px" onclick="say(''clicked'')">Tall</button></div>'
      steps: |
        click button
        expect title clicked
    - name: an area of an image map
      page: |
        <img src="/plan.svg" usemap="#plan" width="200" height="100" alt="Plan">
        <map name="plan"><area shape="rect" coords="120,10,190,90" href="#" alt="Kitchen" onclick="say('kitchen')">
        <area id="hall" shape="poly" coords="0,0,100,0,100,20,20,20,20,100,0,100" href="#" alt="Hall" onclick="say('hall')"></map>
      files: {/plan.svg: '<svg xmlns="http://www.w3.org/2000/svg"/>'}
      steps: |
        click area
        click #hall
        expect title "kitchen hall"
    - name: a caption that leaves the pointer to its button
      page: '<div role="button" onclick="say(''saved'')"><p style="pointer-events: none"><b>Save</b></p></div>'
      steps: |
        find text Save
        expect title saved
    - name: the caption of a disabled button waits for the button
      page: |
        <button id="pay" disabled onclick="say('paid')"><span>Pay now</span></button>
        <button id="agree" onclick="setTimeout(() => pay.disabled = false, 200)">Agree</button>
      steps: |
        find text "Pay now"
        ! TIMEOUT disabled
        click #agree
        find text "Pay now"
        expect title paid
    - name: a disabled fieldset disables all but its legend
      page: <fieldset disabled onclick="say(event.target.id)"><legend><button id="head">Edit</button></legend><button id="rest">Save</button></fieldset>
      steps: |
        click #rest
        ! TIMEOUT disabled
        click #head
        expect title head
    - name: a modal dialog keeps clicks and focus from the page behind
      page: |
        <button id="show" onclick="box.showModal()">Show</button><input id="behind">
        <dialog id="box" onclose="say(returnValue)"><form method="dialog"><button id="ok" value="ok">OK</button></form></dialog>
      steps: |
        click #show
        click #show
        ! TIMEOUT
        focus #behind
        ! TIMEOUT
        click #ok
        expect title ok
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
