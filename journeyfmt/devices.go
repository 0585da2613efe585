package journeyfmt

import "strings"

// Device is what `set device` imitates. Width and Height are in CSS pixels.
type Device struct {
	Name      string  `json:"name"`
	Width     int     `json:"width"`
	Height    int     `json:"height"`
	Scale     float64 `json:"scale"`
	Mobile    bool    `json:"mobile"`
	Touch     bool    `json:"touch"`
	UserAgent string  `json:"userAgent"`
}

var devices = []Device{
	handheld("iPhone 12", 390, 844, 3, iPhone("14.4")),
	handheld("iPhone 13", 390, 844, 3, iPhone("15.0")),
	handheld("iPhone 14", 390, 844, 3, iPhone("16.0")),
	handheld("iPhone 15", 393, 852, 3, iPhone("17.5")),
	handheld("iPhone 15 Pro Max", 430, 932, 3, iPhone("17.5")),
	handheld("iPhone SE", 375, 667, 2, iPhone("17.5")),
	handheld("Pixel 5", 393, 851, 2.75, android("11; Pixel 5")),
	handheld("Pixel 7", 412, 915, 2.625, android("14; Pixel 7")),
	handheld("Galaxy S9+", 320, 658, 4.5, android("10; SM-G965U")),
	handheld("iPad Mini", 768, 1024, 2, safari("iPad; CPU OS", "17.5")),
	handheld("iPad Pro 11", 834, 1194, 2, safari("iPad; CPU OS", "17.5")),
	{Name: "Desktop Chrome", Width: 1280, Height: 720, Scale: 1, UserAgent: chrome("Windows NT 10.0; Win64; x64", "Safari")},
}

func handheld(name string, width, height int, scale float64, userAgent string) Device {
	return Device{Name: name, Width: width, Height: height, Scale: scale, Mobile: true, Touch: true, UserAgent: userAgent}
}

func iPhone(version string) string { return safari("iPhone; CPU iPhone OS", version) }

func safari(platform, version string) string {
	return "Mozilla/5.0 (" + platform + " " + strings.ReplaceAll(version, ".", "_") + " like Mac OS X) " +
		"AppleWebKit/605.1.15 (KHTML, like Gecko) Version/" + version + " Mobile/15E148 Safari/604.1"
}

func android(model string) string { return chrome("Linux; Android "+model, "Mobile Safari") }

func chrome(platform, product string) string {
	return "Mozilla/5.0 (" + platform + ") AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 " + product + "/537.36"
}

func (p *parser) device(t token) Device {
	name := strings.Join(strings.Fields(p.literal(t)), " ")
	unquoted := strings.Join(append([]string{name}, texts(p.rest)...), " ")
	names := make([]string, len(devices))
	for i, d := range devices {
		if strings.EqualFold(d.Name, name) {
			return d
		}
		if strings.EqualFold(d.Name, unquoted) {
			p.fail(t, "a name with spaces needs quotes; write: set device %s", spell(d.Name))
		}
		names[i] = d.Name
	}
	p.fail(t, "%s", unknown("device", t.text, names))
	return Device{}
}
