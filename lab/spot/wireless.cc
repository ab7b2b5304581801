// The problem-spot paper's simulations: one phone uploads to a server over LTE or Wi-Fi.
// Prints the paper's fields, as the phone sees them, every 50 ms.

#include <ns3/applications-module.h>
#include <ns3/core-module.h>
#include <ns3/internet-module.h>
#include <ns3/lte-module.h>
#include <ns3/mobility-module.h>
#include <ns3/point-to-point-module.h>
#include <ns3/wifi-module.h>

#include <cstdio>

using namespace ns3;

namespace {

constexpr double kStart = 0.5;
constexpr double kWarmUp = 1;
constexpr double kStep = 0.05;
constexpr int kSegment = 1400;
constexpr int kCongestingPhones = 6;

struct Settings {
  std::string radio = "lte";
  std::string fault = "none";  // none, access or server
  double mbps = 25;
  double coreMs = 10;
  double metres = 20;
  double seconds = 4;
};

struct Mean {
  double sum = 0;
  int count = 0;
  void Add(double value) { sum += value, count++; }
  std::string Take() {
    std::string text = count ? std::to_string(sum / count) : "";
    *this = Mean();
    return text;
  }
};

struct Meter {
  uint32_t acked = 0, reported = 0, cwnd = 0, rwnd = 0, drops = 0;
  Time lastArrival;
  Mean rtt, gap, frameDelay;
} meter;

void OnCwnd(uint32_t, uint32_t bytes) { meter.cwnd = bytes; }
void OnRwnd(uint32_t, uint32_t bytes) { meter.rwnd = bytes; }
void OnRtt(Time, Time rtt) { meter.rtt.Add(rtt.GetSeconds() * 1000); }
void OnFrame(uint16_t, uint8_t, uint32_t, uint64_t nanos) { meter.frameDelay.Add(nanos / 1e6); }
void OnDrop(Ptr<const Packet>, double) { meter.drops++; }

void OnSegment(Ptr<const Packet>, const TcpHeader& header, Ptr<const TcpSocketBase>) {
  meter.acked = std::max(meter.acked, header.GetAckNumber().GetValue());
  meter.gap.Add((Simulator::Now() - meter.lastArrival).GetSeconds() * 1000);
  meter.lastArrival = Simulator::Now();
}

void Sample() {
  double time = Simulator::Now().GetSeconds() - kStart - kWarmUp;
  std::string frameDelay = meter.frameDelay.Take(), gap = meter.gap.Take(), rtt = meter.rtt.Take();
  if (time > 0) {
    std::printf("%.2f,%.3f,%u,%s,%u,%u,%s,%s\n", time, (meter.acked - meter.reported) * 8e-6 / kStep,
                meter.drops, frameDelay.c_str(), meter.cwnd, meter.rwnd, gap.c_str(), rtt.c_str());
  }
  meter.reported = meter.acked;
  meter.drops = 0;
  Simulator::Schedule(Seconds(kStep), Sample);
}

void Watch(Ptr<OnOffApplication> upload, uint32_t node) {
  Ptr<Socket> socket = upload->GetSocket();
  socket->TraceConnectWithoutContext("CongestionWindow", MakeCallback(OnCwnd));
  socket->TraceConnectWithoutContext("RWND", MakeCallback(OnRwnd));
  socket->TraceConnectWithoutContext("RTT", MakeCallback(OnRtt));
  socket->TraceConnectWithoutContext("Rx", MakeCallback(OnSegment));
  std::string device = "/NodeList/" + std::to_string(node) + "/DeviceList/*/";
  Config::ConnectWithoutContextFailSafe(device + "LteUeRrc/DataRadioBearerMap/*/LteRlc/RxPDU",
                                        MakeCallback(OnFrame));
  Config::ConnectWithoutContextFailSafe(device + "$ns3::WifiNetDevice/Phy/State/RxError",
                                        MakeCallback(OnDrop));
  Sample();
}

void Place(Ptr<Node> station, NodeContainer phones, double metres) {
  MobilityHelper mobility;
  mobility.Install(station);
  mobility.SetPositionAllocator("ns3::UniformDiscPositionAllocator", "rho", DoubleValue(metres));
  mobility.SetMobilityModel("ns3::RandomWalk2dMobilityModel", "Bounds",
                            RectangleValue(Rectangle(-metres, metres, -metres, metres)));
  mobility.Install(phones);
}

void RouteVia(Ptr<Node> node, Ipv4Address gateway) {
  Ipv4StaticRoutingHelper().GetStaticRouting(node->GetObject<Ipv4>())->SetDefaultRoute(gateway, 1);
}

Ptr<ErrorModel> Losing(double share) {
  return CreateObjectWithAttributes<RateErrorModel>(
      "ErrorRate", DoubleValue(share), "ErrorUnit", EnumValue(RateErrorModel::ERROR_UNIT_PACKET));
}

// Each Build function returns the router that leads to the server.
Ptr<Node> BuildLte(NodeContainer phones, const Settings& settings) {
  Config::SetDefault("ns3::LteRlcUm::MaxTxBufferSize", UintegerValue(512 * 1024));
  static Ptr<LteHelper> lte = CreateObject<LteHelper>();
  Ptr<PointToPointEpcHelper> epc = CreateObject<PointToPointEpcHelper>();
  lte->SetEpcHelper(epc);
  lte->SetEnbDeviceAttribute("UlBandwidth", UintegerValue(100));
  Ptr<Node> tower = CreateObject<Node>();
  Place(tower, phones, settings.metres);
  NetDeviceContainer cell = lte->InstallEnbDevice(tower);
  NetDeviceContainer modems = lte->InstallUeDevice(phones);
  InternetStackHelper().Install(phones);
  epc->AssignUeIpv4Address(modems);
  lte->Attach(modems, cell.Get(0));
  for (uint32_t i = 0; i < phones.GetN(); i++) {
    RouteVia(phones.Get(i), epc->GetUeDefaultGatewayAddress());
  }
  return epc->GetPgwNode();
}

Ptr<Node> BuildWifi(NodeContainer phones, const Settings& settings) {
  Ptr<Node> point = CreateObject<Node>();
  Place(point, phones, settings.metres);
  YansWifiPhyHelper phy;
  phy.SetChannel(YansWifiChannelHelper::Default().Create());
  WifiHelper wifi;
  wifi.SetStandard(WIFI_STANDARD_80211n);
  wifi.SetRemoteStationManager("ns3::IdealWifiManager");
  WifiMacHelper mac;
  mac.SetType("ns3::ApWifiMac");
  NetDeviceContainer radios = wifi.Install(phy, mac, point);
  mac.SetType("ns3::StaWifiMac");
  radios.Add(wifi.Install(phy, mac, phones));
  InternetStackHelper().Install(NodeContainer(point, phones));
  RouteVia(phones.Get(0), Ipv4AddressHelper("7.0.0.0", "255.0.0.0").Assign(radios).GetAddress(0));
  if (settings.fault == "access") {
    Ptr<WifiPhy> receiver = DynamicCast<WifiNetDevice>(radios.Get(0))->GetPhy();
    Simulator::Schedule(Seconds(kStart + 0.2), [=] { receiver->SetPostReceptionErrorModel(Losing(0.25)); });
  }
  return point;
}

Ipv4Address BuildServer(Ptr<Node> router, const Settings& settings) {
  Ptr<Node> server = CreateObject<Node>();
  InternetStackHelper().Install(server);
  PointToPointHelper core;
  core.SetDeviceAttribute("DataRate", StringValue("1Gbps"));
  core.SetChannelAttribute("Delay", TimeValue(Seconds(settings.coreMs / 1000)));
  NetDeviceContainer ends = core.Install(router, server);
  ends.Get(1)->SetAttribute("ReceiveErrorModel",
                            PointerValue(Losing(settings.fault == "server" ? 0.02 : 0.00005)));
  Ipv4InterfaceContainer addresses = Ipv4AddressHelper("1.0.0.0", "255.0.0.0").Assign(ends);
  RouteVia(server, addresses.GetAddress(0));
  PacketSinkHelper("ns3::TcpSocketFactory", InetSocketAddress(Ipv4Address::GetAny(), 5201)).Install(server);
  return addresses.GetAddress(1);
}

}  // namespace

int main(int argc, char* argv[]) {
  Settings settings;
  CommandLine options;
  options.AddValue("radio", "lte or wifi", settings.radio);
  options.AddValue("fault", "none, access or server", settings.fault);
  options.AddValue("mbps", "what each phone offers", settings.mbps);
  options.AddValue("coreMs", "one-way delay to the server", settings.coreMs);
  options.AddValue("metres", "how far phones roam", settings.metres);
  options.AddValue("seconds", "length of the measurement", settings.seconds);
  options.Parse(argc, argv);
  Config::SetDefault("ns3::TcpSocket::SegmentSize", UintegerValue(kSegment));
  Config::SetDefault("ns3::TcpSocket::SndBufSize", UintegerValue(1 << 19));
  Config::SetDefault("ns3::TcpSocket::RcvBufSize", UintegerValue(1 << 19));

  bool lte = settings.radio == "lte";
  NodeContainer phones(lte && settings.fault == "access" ? kCongestingPhones : 1);
  Ipv4Address server = BuildServer((lte ? BuildLte : BuildWifi)(phones, settings), settings);
  OnOffHelper source("ns3::TcpSocketFactory", InetSocketAddress(server, 5201));
  source.SetConstantRate(DataRate(settings.mbps * 1e6), kSegment);
  ApplicationContainer uploads = source.Install(phones);
  uploads.Start(Seconds(kStart));
  Simulator::Schedule(Seconds(kStart + 0.001), Watch, DynamicCast<OnOffApplication>(uploads.Get(0)),
                      phones.Get(0)->GetId());
  Simulator::Stop(Seconds(kStart + kWarmUp + settings.seconds));
  Simulator::Run();
  Simulator::Destroy();
}
