package org.netverdict.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A small sound input of each form that the text readers take, for property tests and fuzzing. */
public final class Samples {
  public static final String FAST =
      "09/04-21:45:37.536335  [**] [1:2003:8] Worm attempt [**] [Classification: Misc Attack]"
          + " [Priority: 2] {UDP} 192.0.2.7:1035 -> 10.0.0.5:1434\n";
  public static final String FULL =
      """
      [**] [1:402:7] Port unreachable [**]
      [Classification: Misc activity] [Priority: 3]\s
      09/04-21:53:15.299988 10.0.0.5 -> 192.0.2.7
      ICMP TTL:64 TOS:0x0 ID:6922 IpLen:20 DgmLen:84 DF
      Type:3  Code:3  DESTINATION UNREACHABLE: PORT UNREACHABLE
      ** ORIGINAL DATAGRAM DUMP:
      192.0.2.7:1035 -> 10.0.0.5:1434
      UDP TTL:63 TOS:0x0 ID:1 IpLen:20 DgmLen:56
      ** END OF DUMP
      [Xref => http://example.org/402]

      """;
  public static final String EVE =
      """
      {"timestamp":"2024-03-01T10:00:00.000123+0200","event_type":"alert","src_ip":"192.0.2.7","src_port":4000,"dest_ip":"10.0.0.5","dest_port":22,"proto":"TCP","alert":{"action":"allowed","gid":1,"signature_id":7,"rev":2,"signature":"Probe {a}","category":"Misc","severity":1,"metadata":{"signature":["x"]}},"flow":{"pkts_toserver":9}}
      """;
  public static final String EVE_FLOW =
      """
      {"timestamp":"2024-03-01T10:05:00.000000+0000","event_type":"flow","src_ip":"192.0.2.7","src_port":4000,"dest_ip":"10.0.0.5","dest_port":22,"proto":"TCP","flow":{"pkts_toserver":3,"pkts_toclient":2,"bytes_toserver":180,"bytes_toclient":120,"start":"2024-03-01T10:00:00.000000+0000","end":"2024-03-01T10:00:04.000000+0000"},"tcp":{"tcp_flags":"1b","tcp_flags_ts":"02"}}
      """;
  public static final String ECS =
      """
      {"@timestamp":"2024-03-01T10:00:00.000Z","ecs":{"version":"8.11.0"},"event":{"kind":"alert","severity":2,"type":["denied"]},"source":{"ip":"192.0.2.7","port":4000},"destination":{"ip":"10.0.0.5","port":22},"network":{"transport":"tcp"},"rule":{"id":"7","version":"2","description":"Probe","category":"Misc"},"snort":{"gid":3}}
      """;
  public static final String NMAP =
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <!DOCTYPE nmaprun>
      <!-- <host> in a comment -->
      <nmaprun scanner="nmap" args="nmap 10.0.0.0/30" start="1700000000" version="7.93">
      <scaninfo type="syn" protocol="tcp" numservices="30" services="1-30"/>
      <hosthint><status state="up"/><address addr="10.0.0.9" addrtype="ipv4"/></hosthint>
      <host starttime="1700000001" endtime="1700000002"><status state="up" reason="arp-response"/>
      <address addr="10.0.0.1" addrtype="ipv4"/><address addr="02:00:00:00:00:01" addrtype="mac"/>
      <ports><extraports state="closed" count="29"><extrareasons reason="reset" count="29" proto="tcp" ports="1-21,23-30"/></extraports>
      <port protocol="tcp" portid="22"><state state="open" reason="syn-ack"/></port></ports>
      <times srtt="1500" rttvar="5000" to="100000"/></host>
      <host><status state="down" reason="no-response"/><address addr="10.0.0.2" addrtype="ipv4"/></host>
      <runstats><finished time="1700000009" exit="success"/><hosts up="1" down="3" total="4"/></runstats>
      </nmaprun>
      """;
  public static final String TRACE =
      """
      Starting Nmap 7.93 ( https://nmap.org ) at 2024-03-01 10:00 UTC
      SENT (0.1000s) TCP 10.0.0.9:5000 > 10.0.0.1:22 S ttl=50 id=1 iplen=44  seq=1 win=1024
      SENT (0.1000s) TCP 10.0.0.9:5000 > 10.0.0.1:23 S ttl=50 id=2 iplen=44  seq=1 win=1024
      SENT (0.1000s) UDP 10.0.0.9:5000 > 10.0.0.1:53 ttl=50 id=3 iplen=40
      SENT (0.1001s) UDP 10.0.0.9:5000 > 10.0.0.1:53 ttl=50 id=3 iplen=58
      RCVD (0.1100s) ICMP [10.0.0.1 > 10.0.0.9 Port 53 unreachable (type=3/code=3) ] IP [ttl=64 id=2 iplen=68 ]
      SENT (1.1000s) TCP 10.0.0.9:5002 > 10.0.0.1:22 S ttl=50 id=4 iplen=44  seq=1 win=1024
      RCVD (1.1300s) TCP 10.0.0.1:22 > 10.0.0.9:5002 SA ttl=64 id=0 iplen=44  seq=9 win=64240
      Nmap done: 1 IP address (1 host up) scanned in 2.00 seconds
      """;
  public static final String NFDUMP_JSON =
      """
      [
      {
      \t"t_first" : "2024-03-01T10:00:00.250", "t_last" : "2024-03-01T10:00:02.250",
      \t"in_packets" : 5, "in_bytes" : 300, "proto" : 6, "tcp_flags" : "...A..S.",
      \t"src6_addr" : "2001:db8::1", "dst6_addr" : "2001:db8::2", "src_port" : 4000, "dst_port" : 80
      }
      ]
      """;

  private Samples() {}

  /** Returns the samples under names that start with their format's. */
  public static Map<String, byte[]> all() {
    Map<String, String> texts = new TreeMap<>();
    texts.put("snort-fast", FAST + FAST.replace("\n", "\r\n") + FAST);
    texts.put("snort-full", FULL + FULL);
    texts.put(
        "snort-csv",
        "09/04-21:45:37.536335, 1, TCP, raw, 60, C2S, 192.0.2.7:4000, 10.0.0.5:22, 1:7:2, drop\n"
            + "09/04/24-21:45:38.000000 ,1,7,2,\"a,"
            + " b\",ICMP,192.0.2.7,,10.0.0.5,,1,Misc,2,alert,Allow\n");
    texts.put(
        "snort-json",
        "{ \"timestamp\" : \"09/04-21:45:37.536335\", \"proto\" : \"TCP\", \"src_ap\" :"
            + " \"192.0.2.7:4000\", \"dst_ap\" : \"10.0.0.5:22\", \"rule\" : \"1:7:2\" }\n");
    texts.put(
        "snort-syslog",
        "<33>Sep  4 21:45:37 ids snort[9]: [1:7:2] Probe [Priority: 1] {TCP} 192.0.2.7:4000 ->"
            + " 10.0.0.5:22\n"
            + "<33>1 2024-09-04T21:45:38Z ids snort 9 - [a b=\"c\"] [1:7:2] \"Probe\" <eth0> {ICMP}"
            + " ::1 -> ::2\n");
    texts.put("suricata-eve", EVE + EVE_FLOW);
    texts.put(
        "ecs-array",
        "[" + ECS.strip() + ", {\"message\":\"" + FAST.strip() + "\"},\n" + ECS + "]\n");
    texts.put("nmap-xml", NMAP);
    texts.put("trace-nmap", TRACE);
    texts.put(
        "alerts-quoted",
        "Export\n\n"
            + "time,dst,signature,sid,priority\n"
            + "2024-03-01 10:00:00,10.0.0.5,\"two\n"
            + "lines, \"\"quoted\"\"\",7,High\n"
            + "1709287201,10.0.0.6,Probe,,\n");
    texts.put(
        "counts-european",
        "\ufeffTime;Host;Packets;Bytes\r\n"
            + "01.03.2024 10:00;10.0.0.5;1,5;1.200\r\n"
            + ";;;\r\n"
            + "1 Mar 2024 10:01 AM;shop;2;7\r\n"
            + "Total;;3,5;\r\n");
    texts.put(
        "scans-timed",
        "time,cell,terminal,sent,answered,mean_rtt_ms\n"
            + "13/03/2024 10:00,a,1,10,9,12.5\n"
            + "13/03/2024 10:00,a,2,10,0,\n");
    texts.put(
        "ports-timed",
        "time,host,tcp7,udp53,nat\n2024-03-01,10.0.0.5,1,2,0\n2024-03-01,10.0.0.6,0,5,1\n");
    texts.put(
        "nfdump-csv",
        "firstSeen,duration,proto,srcAddr,srcPort,dstAddr,dstPort,packets,bytes,flows\n"
            + "2024-03-01 10:00:00.250,2.000,6,192.0.2.7,4000,10.0.0.5,80,5,300,1\n"
            + "Summary\n");
    texts.put("nfdump-json", NFDUMP_JSON);
    texts.put(
        "argus-csv",
        "StartTime,Dur,Proto,SrcAddr,Sport,Dir,DstAddr,Dport,State,TotPkts,TotBytes,SrcBytes\n"
            + "2024/03/01 10:00:00.250000,2.0,tcp,192.0.2.7,4000,  "
            + " ->,10.0.0.5,80,S_RA,2,134,70\n");
    Map<String, byte[]> samples = new TreeMap<>();
    texts.forEach((name, text) -> samples.put(name, text.getBytes(UTF_8)));
    samples.put(
        "unified2-mixed",
        ByteBuffer.allocate(68 + 12 + 168)
            .put(snort2Event(17, 0))
            .putInt(2)
            .putInt(4)
            .putInt(0)
            .put(snort3Event(160, 0, 5))
            .array());
    return samples;
  }

  /** Returns a unified2 record of type 104, for rule 1:2003:8 of class 2 and priority 3. */
  public static byte[] snort2Event(int protocol, int blocked) {
    return event(104, 60, 2003, 1)
        .putInt(0xc0000207)
        .putInt(0x0a000005)
        .putShort((short) 40_000)
        .putShort((short) 53)
        .put((byte) protocol)
        .putShort((short) 0)
        .put((byte) blocked)
        .array();
  }

  /** Returns a unified2 record of type 114, for the same rule, over TCP. */
  public static byte[] snort3Event(int length, int status, int action) {
    return event(114, length, 1, 2003)
        .put(new byte[24])
        .putInt(0xc0000207)
        .put(new byte[12])
        .putInt(0x0a000005)
        .putInt(0)
        .putShort((short) 40_000)
        .putShort((short) 80)
        .putInt(0)
        .put(new byte[] {0x44, 6, (byte) status, (byte) action})
        .array();
  }

  private static ByteBuffer event(int type, int length, int firstId, int secondId) {
    ByteBuffer bytes = ByteBuffer.allocate(8 + length);
    IntStream.of(type, length, 0, 1, 1_700_000_000, 250, firstId, secondId, 8, 2, 3)
        .forEach(bytes::putInt);
    return bytes;
  }
}
