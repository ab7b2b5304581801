// One LTE cell of eight terminals, scanned several times while healthy, then with low SNR, then congested.
// Prints one row per scan and terminal. README.md says which settings are the paper's and which are calibrated.

#include <ns3/core-module.h>
#include <ns3/internet-module.h>
#include <ns3/lte-module.h>
#include <ns3/mobility-module.h>
#include <ns3/point-to-point-module.h>
#include <ns3/seq-ts-header.h>

#include <algorithm>
#include <cstdio>
#include <numeric>

using namespace ns3;

namespace {

constexpr int kTerminals = 8;
constexpr int kUplinkTerminals = 4;
constexpr uint16_t kEchoPort = 7;
constexpr uint16_t kBackgroundPort = 9;
constexpr int kProbePayload = 32;  // 60 bytes with the IP and UDP headers
constexpr double kTimeoutMs = 100;
constexpr double kAttachSeconds = 0.1;
constexpr double kSettleSeconds = 0.15;

// ITU-R M.2135 urban macro-cell without line of sight, at 2 GHz, reduces to this log-distance law.
constexpr double kLossAtOneMetreDb = 19.5;
constexpr double kLossExponent = 3.91;
constexpr double kMastMetres = 23.5;
constexpr double kUplinkNoiseDbm = -102.5;  // 4.5 MHz and a noise figure of 5 dB

enum class Condition { kNormal, kLowSnr, kCongestion };

struct Settings {
  int probes = 100;
  double scanSeconds = 1;
  int healthyScans = 3;
  double congestedSquare = 250;
  double minSnr = 3;
  double maxSnr = 10.5;
  double terminalPower = 23;
  double stationPower = 30;
  int bufferBytes = 10240;
  std::string fading;
};

struct Terminal {
  Ptr<MobilityModel> place;
  Vector home;
  Ptr<Socket> scanner;
  Ptr<Socket> background;
  const char* label = "normal";
  std::vector<double> rtts;
};

void Echo(Ptr<Socket> socket) {
  Address from;
  while (Ptr<Packet> probe = socket->RecvFrom(from)) {
    probe->RemoveAllPacketTags();
    probe->RemoveAllByteTags();
    socket->SendTo(probe, 0, from);
  }
}

void Discard(Ptr<Socket> socket) {
  while (socket->Recv()) {
  }
}

void Probe(Terminal* terminal) {
  SeqTsHeader sentAt;
  Ptr<Packet> probe = Create<Packet>(kProbePayload - sentAt.GetSerializedSize());
  probe->AddHeader(sentAt);
  terminal->scanner->Send(probe);
}

void RecordReply(Terminal* terminal, Ptr<Socket> socket) {
  while (Ptr<Packet> reply = socket->Recv()) {
    SeqTsHeader sentAt;
    reply->RemoveHeader(sentAt);
    double rtt = (Simulator::Now() - sentAt.GetTs()).GetSeconds() * 1000;
    if (rtt <= kTimeoutMs) terminal->rtts.push_back(rtt);
  }
}

Ptr<Socket> Listen(Ptr<Node> node, uint16_t port, void (*receive)(Ptr<Socket>)) {
  Ptr<Socket> socket = Socket::CreateSocket(node, UdpSocketFactory::GetTypeId());
  socket->Bind(InetSocketAddress(Ipv4Address::GetAny(), port));
  socket->SetRecvCallback(MakeCallback(receive));
  return socket;
}

Ptr<Socket> Connect(Ptr<Node> node, Ipv4Address address, uint16_t port) {
  Ptr<Socket> socket = Socket::CreateSocket(node, UdpSocketFactory::GetTypeId());
  socket->Connect(InetSocketAddress(address, port));
  return socket;
}

class Cell {
 public:
  explicit Cell(const Settings& settings) : settings_(settings), terminals_(kTerminals) {
    ConfigureRadio();
    Build();
  }

  void Run() {
    std::vector<Condition> conditions(settings_.healthyScans, Condition::kNormal);
    conditions.push_back(Condition::kLowSnr);
    conditions.push_back(Condition::kCongestion);
    Advance(kAttachSeconds);
    for (Terminal& terminal : terminals_) SendBackground(&terminal);
    for (size_t scan = 0; scan < conditions.size(); scan++) {
      Apply(conditions[scan]);
      ScheduleProbes();
      Advance(kSettleSeconds + settings_.scanSeconds + kTimeoutMs / 1000);
      Report(scan);
    }
    Simulator::Destroy();
  }

 private:
  static void Advance(double seconds) {
    Simulator::Stop(Seconds(seconds));
    Simulator::Run();
  }

  void ConfigureRadio() {
    Config::SetDefault("ns3::LteUePhy::TxPower", DoubleValue(settings_.terminalPower));
    Config::SetDefault("ns3::LteEnbPhy::TxPower", DoubleValue(settings_.stationPower));
    Config::SetDefault("ns3::LteUePhy::EnableUplinkPowerControl", BooleanValue(false));
    Config::SetDefault("ns3::LteUePhy::EnableRlfDetection", BooleanValue(false));
    Config::SetDefault("ns3::LteRlcUm::MaxTxBufferSize", UintegerValue(settings_.bufferBytes));
    Config::SetDefault("ns3::LteEnbRrc::SrsPeriodicity", UintegerValue(20));
    lte_ = CreateObject<LteHelper>();
    lte_->SetSchedulerType("ns3::PfFfMacScheduler");
    lte_->SetEnbDeviceAttribute("DlBandwidth", UintegerValue(25));
    lte_->SetEnbDeviceAttribute("UlBandwidth", UintegerValue(25));
    lte_->SetPathlossModelType(TypeId::LookupByName("ns3::LogDistancePropagationLossModel"));
    lte_->SetPathlossModelAttribute("Exponent", DoubleValue(kLossExponent));
    lte_->SetPathlossModelAttribute("ReferenceLoss", DoubleValue(kLossAtOneMetreDb));
    lte_->SetFadingModel("ns3::TraceFadingLossModel");
    lte_->SetFadingModelAttribute("TraceFilename", StringValue(settings_.fading));
    lte_->SetFadingModelAttribute("RbNum", UintegerValue(25));
  }

  void Build() {
    Ptr<PointToPointEpcHelper> core = CreateObject<PointToPointEpcHelper>();
    lte_->SetEpcHelper(core);
    NodeContainer server(1), station(1), nodes(kTerminals);
    InternetStackHelper internet;
    internet.SetIpv6StackInstall(false);
    internet.Install(server);
    PointToPointHelper wire;
    wire.SetDeviceAttribute("DataRate", StringValue("100Gbps"));
    Ipv4Address serverAddress = Ipv4AddressHelper("192.0.2.0", "255.255.255.0")
                                    .Assign(wire.Install(core->GetPgwNode(), server.Get(0)))
                                    .GetAddress(1);
    Ipv4StaticRoutingHelper routing;
    routing.GetStaticRouting(server.Get(0)->GetObject<Ipv4>())->SetDefaultRoute("192.0.2.1", 1);
    Listen(server.Get(0), kBackgroundPort, Discard);

    MobilityHelper().Install(NodeContainer(station, nodes));
    station.Get(0)->GetObject<MobilityModel>()->SetPosition(Vector(0, 0, kMastMetres));
    NetDeviceContainer stationDevice = lte_->InstallEnbDevice(station);
    NetDeviceContainer devices = lte_->InstallUeDevice(nodes);
    internet.Install(nodes);
    Ipv4InterfaceContainer addresses = core->AssignUeIpv4Address(devices);
    lte_->Attach(devices, stationDevice.Get(0));
    for (int i = 0; i < kTerminals; i++) {
      Ptr<Node> node = nodes.Get(i);
      Terminal& terminal = terminals_[i];
      routing.GetStaticRouting(node->GetObject<Ipv4>())->SetDefaultRoute(core->GetUeDefaultGatewayAddress(), 1);
      Listen(node, kEchoPort, Echo);
      Listen(node, kBackgroundPort, Discard);
      terminal.place = node->GetObject<MobilityModel>();
      terminal.home = InSquare(20);
      terminal.scanner = Connect(server.Get(0), addresses.GetAddress(i), kEchoPort);
      terminal.scanner->SetRecvCallback(MakeBoundCallback(RecordReply, &terminal));
      terminal.background = i < kUplinkTerminals ? Connect(node, serverAddress, kBackgroundPort)
                                                 : Connect(server.Get(0), addresses.GetAddress(i), kBackgroundPort);
    }
  }

  Vector InSquare(double side) {
    double x = random_->GetValue(-side / 2, side / 2);
    return Vector(x, random_->GetValue(-side / 2, side / 2), 0);
  }

  Vector AtUplinkSnr(double snrDb) const {
    double loss = settings_.terminalPower - kUplinkNoiseDbm - snrDb;
    double distance = std::pow(10, (loss - kLossAtOneMetreDb) / (10 * kLossExponent));
    return Vector(std::sqrt(distance * distance - kMastMetres * kMastMetres), 0, 0);
  }

  void Apply(Condition condition) {
    bool congested = condition == Condition::kCongestion;
    burstBytes_ = congested ? 10000 : 1250;
    for (Terminal& terminal : terminals_) {
      terminal.label = congested ? "congestion" : "normal";
      terminal.place->SetPosition(congested ? InSquare(settings_.congestedSquare) : terminal.home);
    }
    if (condition != Condition::kLowSnr) return;
    for (int draws = random_->GetInteger(1, 3); draws > 0; draws--) {
      Terminal& far = terminals_[random_->GetInteger(0, kTerminals - 1)];
      far.label = "low_snr";
      far.place->SetPosition(AtUplinkSnr(random_->GetValue(settings_.minSnr, settings_.maxSnr)));
    }
  }

  void SendBackground(Terminal* terminal) {
    for (int left = burstBytes_; left > 0; left -= 1000) {
      terminal->background->Send(Create<Packet>(std::min(left, 1000)));
    }
    Simulator::Schedule(MilliSeconds(10), &Cell::SendBackground, this, terminal);
  }

  // Each probe falls at random within its slot, so that probes do not lock to the background's 10 ms period.
  void ScheduleProbes() {
    double slot = settings_.scanSeconds / settings_.probes;
    for (Terminal& terminal : terminals_) {
      terminal.rtts.clear();
      for (int i = 0; i < settings_.probes; i++) {
        Simulator::Schedule(Seconds(kSettleSeconds + (i + random_->GetValue()) * slot), Probe, &terminal);
      }
    }
  }

  void Report(size_t scan) const {
    for (int i = 0; i < kTerminals; i++) {
      const std::vector<double>& rtts = terminals_[i].rtts;
      std::printf("%zu,%d,%d,%zu,", scan, i + 1, settings_.probes, rtts.size());
      if (rtts.empty()) {
        std::printf(",,,,%s\n", terminals_[i].label);
        continue;
      }
      double mean = std::accumulate(rtts.begin(), rtts.end(), 0.0) / rtts.size();
      double variance = 0;
      for (double rtt : rtts) variance += (rtt - mean) * (rtt - mean) / rtts.size();
      auto [min, max] = std::minmax_element(rtts.begin(), rtts.end());
      std::printf("%.3f,%.3f,%.3f,%.3f,%s\n", mean, variance, *max, *min, terminals_[i].label);
    }
  }

  const Settings settings_;
  std::vector<Terminal> terminals_;
  Ptr<LteHelper> lte_;
  Ptr<UniformRandomVariable> random_ = CreateObject<UniformRandomVariable>();
  int burstBytes_ = 1250;
};

}  // namespace

int main(int argc, char** argv) {
  Settings settings;
  CommandLine options;
  options.AddValue("probes", "probes per terminal and scan", settings.probes);
  options.AddValue("scanSeconds", "length of a scan", settings.scanSeconds);
  options.AddValue("healthyScans", "scans before the two faulty ones", settings.healthyScans);
  options.AddValue("congestedSquare", "side of the square that holds congested terminals, m", settings.congestedSquare);
  options.AddValue("minSnr", "lowest mean uplink SNR of a far terminal, dB", settings.minSnr);
  options.AddValue("maxSnr", "highest mean uplink SNR of a far terminal, dB", settings.maxSnr);
  options.AddValue("terminalPower", "terminals' power, dBm", settings.terminalPower);
  options.AddValue("stationPower", "base station's power, dBm", settings.stationPower);
  options.AddValue("bufferBytes", "RLC buffer per terminal and direction", settings.bufferBytes);
  options.AddValue("fading", "fading trace: 25 resource blocks of 10,000 gains in dB", settings.fading);
  options.Parse(argc, argv);
  Cell(settings).Run();
}
