# shellcheck shell=bash
# Drives headless Chromium through its DevTools pipe, as a user's mouse and keys would.
# Needs checks.sh.

probes=$(<"$(dirname "${BASH_SOURCE[0]}")/probes.js")

browser_start() {
    local options=(--headless --disable-gpu --disable-quic --no-first-run --disable-sync
        --disable-background-networking --disable-component-update --remote-debugging-pipe
        --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir="$PWD/browser")
    # Its sandbox works neither for root nor in a chroot, and it opens only the test's own pages.
    options+=(--no-sandbox)
    mkfifo requests replies
    # Whatever its own folder, it also writes to the home folder.
    env -u XDG_CACHE_HOME -u XDG_CONFIG_HOME -u XDG_DATA_HOME HOME="$PWD" \
        chromium "${options[@]}" about:blank 3<requests 4>replies &>browser.log &
    browser=$!
    exec 5>requests 6<replies
    # It ends when its pipe closes.
    # shellcheck disable=SC2154  # from checks.sh
    trap 'exec 5>&-; wait $browser || true; rm -rf "${scratch:?}"' EXIT
    request_id=0 session=
    request Target.createTarget '{"url": "about:blank"}'
    request Target.attachToTarget \
        "$(jq -c '{targetId: .result.targetId, flatten: true}' <<<"$reply")"
    session=",\"sessionId\":$(jq .result.sessionId <<<"$reply")"
    request Runtime.enable '{}'
    request Page.enable '{}'
    request Emulation.setFocusEmulationEnabled '{"enabled": true}'
    resize 1200 900
}

# await_reply PREFIX: reads messages into $reply until one begins so. A page's exception fails.
await_reply() {
    while IFS= read -r -d '' -t 600 -u 6 reply; do
        [[ $reply != *'"exceptionDetails"'* && $reply != *'"error":{'* ]] || fail "$reply"
        [[ $reply != "$1"* ]] || return 0
    done
    fail "Chromium does not answer: $(tail -n 5 browser.log)"
}

send() {
    printf '{"id":%d,"method":"%s","params":%s%s}\0' $((++request_id)) "$1" "$2" "$session" >&5
}

# request METHOD PARAMETERS
request() {
    send "$@"
    await_reply "{\"id\":$request_id,"
}

browser_open() {
    send Page.navigate "{\"url\": \"file://$PWD/$1\"}"
    await_reply '{"method":"Page.loadEventFired"'
}

# evaluate EXPRESSION: leaves its value in $value, as JSON. It may use what probes.js has.
evaluate() {
    request Runtime.evaluate "$(jq -nc --arg code "$1" --arg probes "$probes" \
        '{returnByValue: true, expression: "{ \($probes); \($code) }"}')"
    value=$(jq -c .result.result.value <<<"$reply")
}

# expect_page WHAT EXPRESSION EXPECTED
expect_page() {
    evaluate "$2"
    expect_equal "$1" "$value" "$(jq -nc "$3")"
}

# point_at ELEMENT [X Y]: moves the mouse to these shares of its box, or to its middle.
point_at() {
    evaluate "const element = $1;
        element.scrollIntoView({block: 'center'});
        const box = element.getBoundingClientRect();
        [box.left + box.width * ${2-0.5}, box.top + box.height * ${3-0.5}]"
    position=$(jq -r '"\"x\": \(.[0]), \"y\": \(.[1])"' <<<"$value")
    request Input.dispatchMouseEvent "{\"type\": \"mouseMoved\", $position}"
}

# click ELEMENT [X Y]
click() {
    point_at "$@"
    click_again
}

# Clicks where the mouse is.
click_again() {
    local type
    for type in mousePressed mouseReleased; do
        request Input.dispatchMouseEvent \
            "{\"type\": \"$type\", \"button\": \"left\", \"clickCount\": 1, $position}"
    done
}

# press KEY, in the element that has the focus: a letter or a key's name, perhaps after Shift+ or
# Ctrl+. A second argument gives the code of a key that is not listed here.
press() {
    local -A codes=([Backspace]=8 [Tab]=9 [Enter]=13 [Escape]=27 [" "]=32 [PageUp]=33 [PageDown]=34
        [End]=35 [Home]=36 [ArrowLeft]=37 [ArrowUp]=38 [ArrowRight]=39 [ArrowDown]=40)
    local key=$1 modifiers=0 text='' type
    [[ $key != Shift+?* ]] || key=${key#*+} modifiers=8
    [[ $key != Ctrl+?* ]] || key=${key#*+} modifiers=2
    [[ ${#key} != 1 || $modifiers = 2 ]] || text=$key
    [[ $key != Enter ]] || text='\r'
    for type in keyDown keyUp; do
        request Input.dispatchKeyEvent "{\"type\": \"$type\", \"key\": \"$key\",
            \"text\": \"$text\", \"modifiers\": $modifiers,
            \"windowsVirtualKeyCode\": ${2-${codes[$key]-0}}}"
    done
}

# type_text TEXT, which has no quote or backslash.
type_text() {
    local i
    for ((i = 0; i < ${#1}; i++)); do press "${1:i:1}"; done
}

# Waits until the page has been drawn, and has thus heard of a change to the window.
await_frame() {
    request Runtime.evaluate '{"awaitPromise": true, "expression":
        "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"}'
}

# resize WIDTH HEIGHT
resize() {
    request Emulation.setDeviceMetricsOverride \
        "{\"width\": $1, \"height\": $2, \"deviceScaleFactor\": 1, \"mobile\": false}"
    await_frame
}

# colour_scheme light|dark
colour_scheme() {
    request Emulation.setEmulatedMedia \
        "{\"features\": [{\"name\": \"prefers-color-scheme\", \"value\": \"$1\"}]}"
    await_frame
}

# screenshot FILE, of the window, for a look at a test that fails.
screenshot() {
    request Page.captureScreenshot '{}'
    jq -r .result.data <<<"$reply" | base64 -d >"$1"
}
