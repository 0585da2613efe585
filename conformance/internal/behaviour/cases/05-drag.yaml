- topic: Drag
  cases:
    - name: a mouse drag is trusted input
      page: |
        <style>div { width: 100px; height: 50px; margin: 9px; border: 1px solid }</style><p id="log"></p>
        <div id="knob" onmousedown="held = true; event.preventDefault()"></div><div id="slot" onmouseup="log.textContent = held && event.isTrusted && 'moved'"></div>
      steps: |
        drag #knob #slot
        get text #log
        > moved
    - name: an HTML drag carries its data far down the page
      page: |
        <style>div { width: 100px; height: 50px; margin: 9px; border: 1px solid }</style><p id="log"></p>
        <div id="card" draggable="true" ondragstart="event.dataTransfer.setData('text/plain', 'card')" ondragend="log.textContent += ' ended'"><b>Card</b></div>
        <div id="pile" style="margin-top: 2000px" ondragover="return false" ondrop="log.textContent = event.dataTransfer.getData('text/plain'); return false"></div>
      steps: |
        drag "#card b" #pile
        get text #log
        > card ended
    - name: a drop zone that shows only during the drag
      page: |
        <p id="card" draggable="true" ondragstart="setTimeout(() => bin.hidden = false)">Card</p>
        <p id="bin" hidden ondragover="return false" ondrop="say('binned'); return false">Bin</p>
      steps: |
        drag #card #bin
        expect title binned
    - name: the button is down for each move of a mouse drag
      page: |
        <p id="knob" onpointerdown="setPointerCapture(event.pointerId); event.preventDefault(); onpointermove = (e) => seen.add(e.buttons)"
          onpointerup="say([...seen], document.elementFromPoint(event.x, event.y).id)">Knob</p>
        <p id="stop" style="margin-top: 200px">Stop</p><script>const seen = new Set()</script>
      steps: |
        drag #knob #stop
        expect title "1 stop"
    - name: a slider's thumb follows the mouse
      page: '<input type="range" style="width: 300px" onchange="say(value)"><b id="end">Most</b>'
      steps: |
        drag input #end
        expect title 100
    - name: both kinds of drag inside another site's frame
      page: '<iframe src="${other}/board" style="margin: 60px" height="300"></iframe>'
      files:
        /board: |
          <p id="card" draggable="true">Card</p><p id="knob" onmousedown="held = true; return false">Knob</p>
          <p id="pile" ondragover="return false" ondrop="out.append('dropped'); return false" onmouseup="window.held && out.append(' moved')">Pile</p><p id="out"></p>
      steps: |
        drag #card #pile
        drag #knob #pile
        expect text #out "dropped moved"
