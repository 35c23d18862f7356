// hitblow's service worker. It keeps a copy of the app, for when the host cannot be reached. The
// host is always asked first, so that a page that was written again is never shown in its old form.
// @ts-check
"use strict";

// In a block, since the type check takes this file and the page's scripts for one scope.
{
    const PATIENCE_MS = 3000;
    const worker = /** @type {any} */ (self);
    const {scope} = worker.registration;
    const FILES = ["index.html", "manifest.json", "icon.svg"].map(name => scope + name);
    // Other apps may share the host.
    const openCache = () => caches.open(`hitblow ${scope}`);

    /** @param {string} address */
    const renew = async address => {
        const response = await fetch(address, {cache: "no-cache"});
        if (!response.ok)
            throw new Error(`${address}: ${response.status}`);
        // Some hosts redirect index.html to its folder, and a page must not come from a redirect.
        const copy = new Response(await response.blob(), {headers: response.headers});
        await openCache().then(cache => cache.put(address, copy.clone())).catch(() => {});
        return copy;
    };

    /** @param {string} address @param {Promise<Response>} renewed */
    const answer = async (address, renewed) => {
        const kept = await openCache().then(cache => cache.match(address)).catch(() => undefined);
        if (!kept)
            return renewed;
        const late = new Promise(done => setTimeout(done, PATIENCE_MS, kept));
        return Promise.race([renewed.catch(() => kept), late]);
    };

    worker.addEventListener("install", (/** @type {any} */ event) => {
        worker.skipWaiting();
        event.waitUntil(Promise.all(FILES.map(renew)));
    });

    worker.addEventListener("fetch", (/** @type {any} */ event) => {
        const [asked] = event.request.url.split(/[?#]/);
        const address = asked === scope ? FILES[0] : asked;
        if (!FILES.includes(address))
            return;
        const renewed = renew(address);
        event.waitUntil(renewed.catch(() => {}));
        event.respondWith(answer(address, renewed));
    });
}
