// @ts-check
// Two ways to have the page again without its source: a saved copy, and an installed app.

/**
 * Has the browser save the page, with other data in it.
 * @param {HTMLElement} blank The whole document, as it was before any script had changed it.
 * @param {PageData} data
 */
function saveCopy(blank, data) {
    const script = /** @type {Element} */ (blank.querySelector("#data"));
    script.textContent = JSON.stringify(data).replaceAll("<", "\\u003c");
    const file = new Blob([`<!DOCTYPE html>\n${blank.outerHTML}\n`], {type: "text/html"});
    element("a", {href: URL.createObjectURL(file), download: "my-hitblow.html"}).click();
}

/**
 * For a page that `hitblow page --out DIR/` wrote. Gives what to tell the player.
 * @returns {Promise<string>}
 */
async function installApp() {
    if (location.protocol === "file:")
        return "It uses no network.";
    document.head.append(element("link", {rel: "manifest", href: "manifest.json"}));
    try {
        await navigator.serviceWorker.register("offline.js");
        await navigator.serviceWorker.ready;
        return "It now works offline. To install it, choose Add to Home Screen in your browser.";
    } catch (error) {
        return "It cannot work offline here: that takes https, and a browser that may store it.";
    }
}
