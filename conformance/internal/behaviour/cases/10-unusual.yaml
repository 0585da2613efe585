- topic: Unusual pages
  cases:
    - name: a page that gives arrays and strings a toJSON
      page: |
        <script>
        // What older utility libraries do to the builtins.
        Array.prototype.toJSON = function () { return '[' + this.map(v => JSON.stringify(v)).join(', ') + ']' };
        String.prototype.toJSON = function () { return '"' + this + '"' };
        </script><h1>Order</h1><label>Name <input id="who"></label><select id="size" aria-label="Size"><option>S<option>M</select><button id="go" onclick="out.textContent=who.value+' '+size.value">Send</button><p id="out"></p>
      steps: |
        snapshot -i
        find label Name fill Ada
        select #size M
        find role button click --name Send
        expect text #out "Ada M"
        expect count option 2
    - name: a page whose timers are stopped
      page: |
        <script>
        // A paused fake clock.
        window.requestAnimationFrame = () => 1; window.setTimeout = () => 1; window.setInterval = () => 1;
        Date.now = () => 1e12; performance.now = () => 0;
        </script><h1>Order</h1><label>Name <input id="who"></label><select id="size" aria-label="Size"><option>S<option>M</select><button id="go" onclick="out.textContent=who.value+' '+size.value">Send</button><p id="out"></p>
      steps: |
        snapshot -i
        find label Name fill Ada
        select #size M
        find role button click --name Send
        expect text #out "Ada M"
        expect count option 2
    - name: a page with its own Map and Node
      page: |
        <script>
        function Map(element) { this.element = element }   // the site's own street map
        var Node = function (value) { this.value = value }; // and its own tree node
        </script><h1>Order</h1><label>Name <input id="who"></label><select id="size" aria-label="Size"><option>S<option>M</select><button id="go" onclick="out.textContent=who.value+' '+size.value">Send</button><p id="out"></p>
      steps: |
        snapshot -i
        find label Name fill Ada
        select #size M
        find role button click --name Send
        expect text #out "Ada M"
        expect count option 2
    - name: a page of 200,000 elements
      page: |
        <button onclick="say('clicked')">Go</button><div id="rows" hidden></div>
        <script>rows.innerHTML = "<p><b>Row</b></p>".repeat(100000)</script>
      steps: |
        find role button --name Go
        expect count b 100000
        expect title clicked
    - name: a page that removes Node and spoils innerWidth
      page: <button onclick="say('clicked')">Go</button><script>delete window.Node; innerWidth = innerHeight = 0; getComputedStyle = null</script>
      steps: |
        click button
        expect title clicked
    - name: a page that forbids scripts and styles
      files:
        /: {headers: {Content-Security-Policy: "default-src 'none'; require-trusted-types-for 'script'"}}
      page: <form action="/sent"><input name="q"><button>Send</button></form>
      steps: |
        fill input text
        find role button
        < ^GET /sent\?q=text
    - name: a page in quirks mode, scrolled
      page: '<!-- No doctype. --><div style="height: 3000px"></div><button onclick="document.title = document.compatMode">Go</button>'
      steps: |
        click button
        expect title BackCompat
    - name: fields that are named like the form's own properties
      page: <form action="/sent"><input name="id"><input name="children"><input name="parentNode"><input name="getAttribute"><button name="matches">Send</button></form><img name="body">
      steps: |
        fill [name=id] 7
        find role button --name Send
        < ^GET /sent\?id=7
