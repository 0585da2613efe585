- topic: Scrolling
  cases:
    - name: a page that scrolls smoothly
      page: |
        <style>html { scroll-behavior: smooth }</style><button style="margin-top: 3000px" onclick="textContent = 'clicked'">Far</button>
      steps: |
        click button
        get text button
        > clicked
    - name: a fixed bar over most of the window
      page: |
        <div style="position: fixed; top: 0; height: 60%; width: 100%"></div><button style="margin: 2000px 0" onclick="textContent = 'clicked'">Under</button>
      steps: |
        click button
        get text button
        > clicked
    - name: a link with no box of its own
      page: |
        <p id="out">none</p><a id="near" href="#" style="display:contents"><span>Near</span></a><div style="height:2000px"></div><a id="below" href="#" style="display:contents"><span>Below</span></a><div style="height:500px"></div><script>onclick=e=>{e.preventDefault();out.textContent=e.target.closest('[id]')?.id||'miss'}</script>
      steps: |
        click #near
        expect text #out near
        click #below
        expect text #out below
    - name: sticky parts over the middle of the window
      page: |
        <style>html{scroll-behavior:smooth}body{margin:0}</style>
        <header style="position:sticky;top:0;height:400px;background:#ddd;z-index:2"><p id="out" style="margin:0">none</p></header>
        <div style="height:700px"></div><button id="go">Go</button><div style="height:2500px"></div><button id="far">Far</button>
        <div style="height:300px;overflow:auto"><div style="position:sticky;top:0;height:170px;background:#ccf">Columns</div><div style="height:600px"></div><button id="row">Row</button><div style="height:600px"></div></div>
        <div style="height:1500px"></div><footer style="position:fixed;bottom:0;height:80px;width:100%;background:#eee">Footer</footer>
        <script>addEventListener('click',e=>out.textContent=e.target.id||e.target.tagName)</script>
      steps: |
        scroll down 1000
        click #go
        expect text #out go
        click #far
        expect text #out far
        click #row
        expect text #out row
    - name: a list that scrolls in place of the page
      page: |
        <body style="margin:0;height:100vh;overflow:hidden;display:flex;flex-direction:column"><p id="out">none</p><div id="list" style="flex:1;overflow:auto"><div id="rows" style="height:30000px;position:relative"></div></div>
        <script>function draw(){const a=Math.floor(list.scrollTop/30);let h='';for(let i=a;i<a+24;i++)h+=`<div style="position:absolute;top:${i*30}px;height:30px">Row ${i}</div>`;rows.innerHTML=h}list.onscroll=draw;draw();rows.onclick=e=>out.textContent=e.target.textContent</script>
      steps: |
        scroll down 3000 -s #list
        find text "Row 103" click --exact
        expect text #out "Row 103"
        # The window cannot scroll here. A person's wheel would move the list.
        scroll down 3000
        expect visible find text "Row 203" --exact
    - name: a chip in a strip that has a scroll bar
      page: |
        <div style="display: flex; width: 200px; overflow-x: scroll" onclick="say(event.target.textContent)">
          <button>Apples</button><button>Pears</button><button>Plums</button><button>Quinces</button><button id="far">Figs</button><button>Dates</button>
        </div>
      steps: |
        click #far
        expect title Figs
    - name: a button in a smooth pane in a pane
      page: |
        <style>div { height: 200px; overflow: auto; scroll-behavior: smooth; margin: 900px 0 }</style>
        <div><div><button style="margin: 900px 2500px" onclick="say('clicked')">Go</button></div></div>
      steps: |
        click button
        expect title clicked
    - name: a target that is larger than the window
      page: '<div style="margin: 900px; width: 3000px; height: 3000px" onclick="say(''clicked'')"></div>'
      steps: |
        click div
        expect title clicked
    - name: a target far to the left of a right-to-left page
      page: '<html dir="rtl"><button style="margin-right: 3000px" onclick="say(scrollX < 0)">Go</button>'
      steps: |
        click button
        expect title true
    - name: a slide of a carousel that snaps
      page: |
        <style>ul { display: flex; width: 400px; padding: 0; overflow: auto; scroll-snap-type: x mandatory } li { flex: 0 0 400px; scroll-snap-align: start }</style>
        <ul><li>One<li>Two<li><button onclick="say('third')">Three</button><li>Four</ul>
      steps: |
        click button
        expect title third
    - name: a target in content that is laid out only when near
      page: |
        <style>section { content-visibility: auto; contain-intrinsic-size: 100px } p { height: 1500px }</style>
        <div style="height: 3000px"></div><section><p></section><section><p></section><section><p></p><button onclick="say('clicked')">Go</button></section>
      steps: |
        click button
        expect title clicked
    - name: scrolling to the end loads more
      page: |
        <div style="height: 3000px"></div><footer>End</footer>
        <script>new IntersectionObserver(([e]) => e.isIntersecting && fetch("/more")).observe(document.querySelector("footer"))</script>
      steps: |
        scrollintoview footer
        < ^GET /more
    - name: the page scrolls by the distance given
      page: '<div style="width: 4000px; height: 4000px"></div><script>onscroll = () => document.title = [scrollX, scrollY]</script>'
      steps: |
        scroll down 500
        scroll right 200
        scroll up 100
        expect title 200,400
