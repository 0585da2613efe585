package chromium

import "github.com/jr-runner/jr/bidi"

func (u *userContext) setViewport(params struct {
	Viewport         bidi.Viewport
	DevicePixelRatio float64
},
) (any, error) {
	return nil, u.set(setting{tab, "Emulation.setDeviceMetricsOverride", object{
		"width": params.Viewport.Width, "height": params.Viewport.Height, "deviceScaleFactor": params.DevicePixelRatio, "mobile": false,
		"screenWidth": params.Viewport.Width, "screenHeight": params.Viewport.Height,
	}})
}

func (u *userContext) setUserAgent(params struct{ UserAgent string }) (any, error) {
	u.userAgent = params.UserAgent
	return nil, u.set(u.agentSetting(), setting{workers, "Network.setUserAgentOverride", object{"userAgent": u.userAgent}})
}

func (u *userContext) setGeolocation(params struct{ Coordinates bidi.Coordinates }) (any, error) {
	return nil, u.set(setting{tab, "Emulation.setGeolocationOverride", object{
		"latitude": params.Coordinates.Latitude, "longitude": params.Coordinates.Longitude, "accuracy": 1,
	}})
}

func (u *userContext) setMediaFeatures(params struct{ Features map[string]string }) (any, error) {
	features := []object{}
	for name, value := range params.Features {
		features = append(features, object{"name": name, "value": value})
	}
	return nil, u.set(setting{documents, "Emulation.setEmulatedMedia", object{"features": features}})
}

func (u *userContext) setTouch(params struct{ MaxTouchPoints int }) (any, error) {
	return nil, u.set(setting{documents, "Emulation.setTouchEmulationEnabled", object{
		"enabled": params.MaxTouchPoints > 0, "maxTouchPoints": max(1, params.MaxTouchPoints),
	}})
}

func (u *userContext) setNetworkConditions(params struct{ NetworkConditions *struct{} }) (any, error) {
	return nil, u.set(setting{documents | workers, "Network.emulateNetworkConditions", object{
		"offline": params.NetworkConditions != nil, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1,
	}})
}

func (u *userContext) showOffline(params struct{ Offline bool }) (any, error) {
	return nil, u.set(setting{documents | workers, "Network.overrideNetworkState", object{
		"offline": params.Offline, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1,
	}})
}
