- topic: Unusual pages
  cases:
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
