- topic: Settings
  cases:
    - name: the viewport, colour scheme and device reach the page
      page: &probe |
        <style>body { margin: 0 }</style><button onclick="probe()">Probe</button><div id="out"></div><div style="height: 3000px"></div>
        <script>
          const is = (query) => matchMedia(query).matches;
          function probe() {
            out.innerHTML = Object.entries({
              size: [document.documentElement.clientWidth, innerHeight, +devicePixelRatio.toFixed(3), is("(width: " + innerWidth + "px)")],
              dense: is("(min-resolution: 2dppx)"), dark: is("(prefers-color-scheme: dark)"), touch: navigator.maxTouchPoints > 0,
              online: navigator.onLine, agent: navigator.userAgent.slice(0, 21),
            }).map(([id, value]) => "<p id=" + id + ">" + value).join("");
          }
        </script>
      steps: |
        click button
        get text #size
        > 1280,720,1,true
        expect text #dark false
        expect text #touch false
        expect text #online true
        set viewport 320 568 2
        set media dark
        click button
        get text #size
        > 320,568,2,true
        expect text #dense true
        expect text #dark true
        set device "Pixel 5"
        reload
        click button
        get text #size
        > 393,851,2.75,true
        expect text #touch true
        expect text #agent "Mozilla/5.0 (Linux; A"
        set device "Galaxy S9+"
        click button
        get text #size
        > 320,658,4.5,true
        set offline
        click button
        expect text #online false
    # The case before it has changed all of these in the same browser.
    - name: a new context starts from the defaults
      page: *probe
      alone: true
      steps: |
        click button
        get text #size
        > 1280,720,1,true
        expect text #dark false
        expect text #touch false
        expect text #online true
    - name: offline, the place, the user agent, headers and credentials
      files:
        /geo: <script>navigator.geolocation.getCurrentPosition((p) => document.title = p.coords.latitude + "," + p.coords.longitude)</script>
        /echo: <title>Echo</title>
      steps: |
        set offline
        open /echo
        ! NAVIGATION_FAILED offline
        set offline off
        set geo 52.37 4.89
        open /geo
        expect title 52.37,4.89
        set useragent Tester/1
        set headers '{"X-Test": "yes"}'
        set credentials ada $env:JR_SECRET
        open /echo
        < ^GET /echo .*\n(.+\n)*Authorization: Basic YWRhOm9wZW4gc2VzYW1l\n(.+\n)*User-Agent: Tester/1\n(.+\n)*X-Test: yes$
    - name: a request that fails offline is listed
      page: |
        <button id=b>go</button><p id=o></p><script>b.onclick=()=>fetch("data.json").catch(()=>o.textContent="failed")</script>
      files:
        /data.json: |
          {}
      steps: |
        set offline
        click #b
        expect text #o failed
        network requests --failed
        expect request **/data.json --failed
    - name: a phone's screen, pointer and touch
      page: |
        <meta name="viewport" content="width=device-width"><p id="out"></p>
        <script>out.textContent = [screen.width, matchMedia("(pointer:coarse)").matches, matchMedia("(hover:none)").matches, "ontouchstart" in window].join(" ")</script>
      steps: |
        set device "iPhone 14"
        open /
        expect text #out "390 true true true"
    - name: the language is en-US, whatever the machine's
      page: |
        <p id=o></p><script>o.textContent=new Intl.NumberFormat(navigator.language).format(1234.5)</script>
      steps: |
        errors
        >
        expect text #o 1,234.5
    - name: clicks land in a frame at three times the scale
      page: '<iframe src="${other}/inner" style="margin: 70px 20px"></iframe>'
      files: {/inner: '<button style="margin: 60px 150px" onclick="textContent = devicePixelRatio">Go</button>'}
      steps: |
        set viewport 400 400 3
        open /
        click button
        expect text button 3
