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
