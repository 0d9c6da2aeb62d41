import { type NetworkInterfaceInfo, networkInterfaces } from "node:os";

export interface Adapter {
  name: string;
  address: string;
}

/** A public address would open the table to more than the room. */
const PRIVATE = /^(192\.168|10|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\./;
const WIRELESS = /^(wi-?fi|wlan|wireless|wl[a-z]|en0$)/i;
const VIRTUAL =
  /virtual|vbox|vmware|vmnet|veth|wsl|docker|podman|virbr|lxc|lxd|vpn|tailscale|zerotier|hamachi|^(br-|bridge|u?tun|tap|wg|zt|ppp)/i;
/** Windows may call VirtualBox's adapter "Ethernet 2". These are its hardware addresses, VMware's, Hyper-V's and none. */
const VIRTUAL_HARDWARE = /^(0[8a]:00:27|00:50:56|00:0c:29|00:15:5d|00:00:00)/i;

/** Lower is likelier to be the network that phones are on. A computer is seldom a real network's first address. */
function rankOf(name: string, { mac, address }: NetworkInterfaceInfo): number {
  const kind = VIRTUAL.test(name) || VIRTUAL_HARDWARE.test(mac) ? 4 : WIRELESS.test(name) ? 0 : 1;
  return kind + (address.endsWith(".1") ? 2 : 0);
}

/** This computer's private addresses, best first. */
export function roomAdapters(interfaces = networkInterfaces()): Adapter[] {
  return Object.entries(interfaces)
    .flatMap(([name, list = []]) => list.map((info) => ({ name, info })))
    .filter(({ info }) => info.family === "IPv4" && !info.internal && PRIVATE.test(info.address))
    .sort((a, b) => rankOf(a.name, a.info) - rankOf(b.name, b.info))
    .map(({ name, info }) => ({ name, address: info.address }));
}
