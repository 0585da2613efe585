package firefox

// stopWatchingWorkers runs in the browser's own window. A BiDi session listens for new workers in every process, to report
// their realms, which jr does not use. With that listener, a worker that another worker creates now and then never starts.
// A Firefox without the module has no such listener.
const stopWatchingWorkers = `() => {
	let actor;
	try {
		actor = ChromeUtils.importESModule("chrome://remote/content/shared/js-process-actors/WebDriverWorkerListenerActor.sys.mjs");
	} catch {
		return;
	}
	actor.unregisterWebDriverWorkerListenerActor();
}`
