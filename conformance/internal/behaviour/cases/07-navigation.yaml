- topic: Navigation
  cases:
    - name: a read never beats a form, a script or a timer
      page: <h1>a</h1><form action="/b"><button>Form</button></form><i onclick="setTimeout(() => location = '/b')">Timer</i>
      files: {/b: <h1>b</h1><form action="/"><input></form><b onclick="location = '/'">Script</b>}
      repeat: 5
      steps: |
        click button
        get text h1
        > b
        click b
        get text h1
        > a
        click i
        get text h1
        > b
        focus input
        press Enter
        get text h1
        > a
    - name: back and forward fail at the ends of the history
      page: <title>Home</title>
      alone: true
      steps: |
        back
        ! STEP_FAILED no page to go back to
        forward
        ! STEP_FAILED no page to go forward to
    - name: a 204, a download and a mail link leave the page as it was
      page: <title>Home</title><a id="empty" href="/empty">Empty</a><a id="file" href="/file">File</a><a id="mail" href="mailto:a@b.test">Mail</a>
      files: {/empty: {status: 204}, /file: {headers: {Content-Disposition: attachment}}}
      steps: |
        open /
        click #empty
        < ^GET /empty
        click #file
        < ^GET /file
        click #mail
        open /empty
        get title
        > Home
    - name: fragments and pushState keep the document, and a replaced page is skipped
      page: <title>Home</title><a id="part" href="#part">Part</a><a id="app" href="/app" onclick="history.pushState(0, '', href); return false">App</a>
      files:
        /onward: <script>location.replace("/second")</script>
        /second: |
          <title>Second</title><style>p { background: url("data:image/gif;base64,R0lGODlhAQABAAAAACw=") }</style><p>x<img src="/leaf.svg">
        /leaf.svg: <svg xmlns="http://www.w3.org/2000/svg"/>
      steps: |
        open /
        click #part
        expect same-document
        get url
        > ${site}/#part
        open /#other
        open /#other
        click #app
        expect same-document
        back
        get url
        > ${site}/#other
        open /onward
        expect title Second
        expect --not same-document
        reload
        back
        get title
        > Home
        forward
        get title
        > Second
    - name: open waits for the load, unless the page gives it up
      files:
        /stopped: <title>Stopped</title><a href="/empty"></a><script>document.links[0].click()</script><img src="/late">
        /slow: <title>Slow</title><img src="/late"><script>onload = () => document.title = "Loaded"</script>
        /empty: {status: 204}
        /late: {status: 404, delay: 100ms}
      steps: |
        open /stopped
        get title
        > Stopped
        open /slow
        get title
        > Loaded
    - name: 404 and 401 are pages, and a redirect loop is not
      files:
        /bare: {status: 404}
        /locked: {status: 401, headers: {WWW-Authenticate: Basic realm="x"}, body: <title>Locked</title>}
        /loop: {status: 302, headers: {Location: /loop}}
      steps: |
        open /missing
        get text body
        > 404 page not found
        open /bare
        get url
        > ${site}/bare
        open /locked
        get title
        > Locked
        open /loop
        ! NAVIGATION_FAILED redirects in a loop
        get title
        > Locked
    - name: a page that logs as it leaves holds nothing up
      page: <button onclick="location = '/next'; for (let i = 0; i < 50; i++) console.log({ i }); throw new Error('late')">Go</button>
      files: {/next: <title>Next</title>}
      repeat: 3
      steps: |
        open /
        click button
        get title
        > Next
    - name: open ends at the last of several redirects
      files:
        /a: {status: 301, headers: {Location: "${other}/b"}}
        /b: {status: 307, headers: {Location: "${tlssite}/c"}}
        /c: <script>document.title = location.hash</script>
      steps: |
        open /a#part
        get url
        > ${tlssite}/c#part
        expect title #part
    - name: pages that send the browser on as they load
      files:
        /a: <meta http-equiv="refresh" content="0; url=/b">
        /b: <script>addEventListener("DOMContentLoaded", () => location = "/c")</script>
        /c: {headers: {Refresh: "0; url=/d"}, body: <p>Wait</p>}
        /d: <button onclick="say('arrived')">Go</button>
      steps: |
        open /a
        click button
        expect title arrived
    - name: a page that is isolated from its opener
      page: <a href="/isolated">In</a>
      files:
        /isolated:
          headers: {Cross-Origin-Opener-Policy: same-origin, Cross-Origin-Embedder-Policy: require-corp}
          body: <button onclick="console.log('heard'); say('clicked')">Go</button>
      steps: |
        click a
        click button
        expect title clicked
        console
        > [log] heard
        back
        expect text a In
    - name: back and forward between two sites
      page: <a href="${other}/away">Away</a><button onclick="document.title = 'home'">Go</button>
      files: {/: {headers: {Cache-Control: max-age=60}}, /away: {headers: {Cache-Control: max-age=60}, body: <button onclick="document.title = 'away'">Go</button>}}
      steps: |
        click a
        back
        click button
        expect title home
        forward
        click button
        expect title away
    - name: back and forward through a page's own history
      page: <button onclick="history.pushState(0, '', '/step' + ++n)">Next</button><script>let n = 0; onpopstate = () => say(location.pathname)</script>
      steps: |
        click button
        click button
        back
        back
        forward
        get url
        > ${site}/step1
        expect title "/step1 / /step1"
    - name: back undoes a navigation inside a frame
      page: <iframe src="/first"></iframe>
      files: {/first: <a href="/second">First</a>, /second: <a>Second</a>}
      steps: |
        click a
        expect text a Second
        back
        expect text a First
    - name: reload keeps the fragment, and loads anew
      page: <script>document.title = (sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1) + location.hash</script>
      steps: |
        open /#part
        reload
        get title
        > 2#part
    - name: reload of a form's result sends the form again
      page: <form action="/result" method="post"><button name="a" value="b">Send</button></form>
      files: {/result: "<script>document.title = sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1</script>"}
      steps: |
        click button
        reload
        < ^POST /result (.*\n)+POST /result
        expect title 2
    - name: a page that rewrites its address as it loads and leaves
      page: |
        <script>
          document.title = sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1;
          history.replaceState(0, "", "/?loaded");
          onbeforeunload = () => history.replaceState(0, "", "/?left");
        </script>
      files: {/next: {body: <title>Next</title>, delay: 100ms}}
      steps: |
        open /
        reload
        get title
        > 2
        open /next
        get title
        > Next
    - name: a navigation that another overtakes
      page: <button onclick="location = '/silent'; setTimeout(() => location = '/next', 100)">Go</button>
      files: {/silent: {delay: 1h}, /next: <title>Next</title>}
      steps: |
        click button
        expect title Next
    - name: a link that the page's router takes over
      page: |
        <a href="/inbox">Inbox</a>
        <script>
          if (window.navigation) navigation.onnavigate = (e) => e.intercept({ handler: async () => say(location.pathname) });
          else onclick = (e) => { e.preventDefault(); history.pushState(0, "", e.target.href); say(location.pathname) };
        </script>
      steps: |
        click a
        expect same-document
        expect title /inbox
    - name: a javascript link runs in place
      page: <a href="javascript:say('ran')">Run</a>
      steps: |
        click a
        expect same-document
        expect title ran
    - name: a page that writes itself anew
      page: <button onclick="document.open(); document.write('<input>'); document.close()">Go</button>
      steps: |
        click button
        type input text
        click input
        expect value input text
    - name: a page that goes to about:blank
      page: <button onclick="location = 'about:blank'">Go</button>
      steps: |
        click button
        expect url about:blank
        back
        expect text button Go
    - name: an error status with an empty body is a page
      files: {/broken: {status: 500}}
      steps: |
        open /broken
        get url
        > ${site}/broken
        expect count "body *" 0
    - name: a link to a server that hangs up fails, and the page stays
      page: <a href="/broken">Go</a><input>
      files: {/broken: {abort: true}}
      steps: |
        click a
        ! NAVIGATION_FAILED
        fill input text
        expect value input text
    - name: text, JSON and SVG open as pages
      files: {/a.txt: plain words, /a.json: '{"name":"Ada"}', /a.svg: '<svg xmlns="http://www.w3.org/2000/svg"><text y="20" onclick="this.textContent = ''clicked''">Go</text></svg>'}
      steps: |
        open /a.txt
        expect text body "plain words"
        open /a.json
        expect text pre '{"name":"Ada"}'
        open /a.svg
        click text
        expect text text clicked
    - name: an address with spaces and letters beyond ASCII
      files: {/café menu: <title>Menu</title>}
      steps: |
        open "/café menu?q=crème brûlée"
        < ^GET /caf%C3%A9%20menu\?q=cr%C3%A8me%20br%C3%BBl%C3%A9e
        expect title Menu
