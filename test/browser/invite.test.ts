import { expect, onTestFinished, test } from "vitest";
import { startServer } from "../../src/server/server.ts";
import { scratch } from "../support/command.ts";
import { inspect, launch, press, sees } from "./table.ts";

// A second loopback address, which only Linux has, stands in for the room's network.
test.runIf(process.platform === "linux")(
  "opening the table to the room shows a QR code, and its link gives a seat",
  async () => {
    const [home, findLan] = [scratch(), () => [{ name: "Wi-Fi", address: "127.0.0.2" }]];
    const server = await startServer({ port: 0, home, findLan });
    onTestFinished(() => server.close());
    const browser = await launch();
    const [gm, phone] = await Promise.all([1, 2].map(async () => (await browser.newContext()).newPage()));
    await gm.goto(server.gmUrl);
    await press(gm, "Sample party: Heroic");
    await press(gm, "Invite players");
    await gm.getByLabel("Open the table to phones").click();
    await gm.getByRole("img", { name: "QR code" }).waitFor();
    await inspect(gm, "gm-qr-code");

    const link = await gm.getByRole("link").getAttribute("href");
    expect(new URL(link).hostname).toBe("127.0.0.2");
    await phone.goto(link);
    await press(phone, /^Oren/);
    await sees(gm, "Oren connected");

    await press(gm, "Close");
    server.close();
    const again = await startServer({ port: server.port, home, findLan });
    onTestFinished(() => again.close());
    await sees(phone, "Reconnecting");
    await sees(gm, "cannot reach the table since it was restarted");
    await inspect(gm, "gm-reopen");
    await press(gm, "Open to the room again");
    await phone.getByText("Reconnecting").waitFor({ state: "detached" });
  },
);
