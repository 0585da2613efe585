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
