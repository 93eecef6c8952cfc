#include "cluster/watchdog/watchdog.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <map>
#include <ranges>
#include <thread>

#include "cluster/collectives/group.h"
#include "cluster/failure.h"
#include "cluster/job.h"
#include "cluster/stop_request.h"
#include "cluster/watchdog/coordinator.h"
#include "cluster/watchdog/heartbeat_sender.h"

namespace kgtrain {
namespace {

constexpr const char* kLoopback = "127.0.0.1";

// An IPv4 address of each network interface that is up.
std::map<std::string, std::string> interface_addresses() {
  ifaddrs* first = nullptr;
  if (::getifaddrs(&first) != 0) throw Error(errno_details({}, "list the network interfaces"));
  const std::unique_ptr<ifaddrs, decltype(&::freeifaddrs)> owner(first, ::freeifaddrs);
  std::map<std::string, std::string> addresses;
  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    if (entry->ifa_addr == nullptr || entry->ifa_addr->sa_family != AF_INET ||
        (entry->ifa_flags & IFF_UP) == 0)
      continue;
    addresses.emplace(entry->ifa_name,
                      ::inet_ntoa(reinterpret_cast<const sockaddr_in*>(entry->ifa_addr)->sin_addr));
  }
  return addresses;
}

// The addresses at which the ranks may find this host.
std::vector<std::string> own_addresses(const std::string& interface, bool one_host) {
  if (interface.empty() && one_host) return {kLoopback};
  const std::map<std::string, std::string> all = interface_addresses();
  std::vector<std::string> addresses;
  for (const auto& [name, address] : all) {
    if (interface.empty() ? !address.starts_with("127.") : name == interface) addresses.push_back(address);
  }
  if (!addresses.empty()) return addresses;
  if (interface.empty()) return {kLoopback};
  throw InputError({.cause = fmt::format("monitor.interface: {} has no interface '{}' with an IPv4 address",
                                         host_name(), interface),
                    .remedy = fmt::format("use one of {}", fmt::join(std::views::keys(all), ", "))});
}

void report_hang(const std::string& reason) {
  // A launcher that is ending the job kills the ranks one after another, which must not be reported as a
  // hang.
  if (being_terminated()) return;
  print_error(describe({.cause = reason, .remedy = "the same command continues from the last checkpoint"}));
}

// mpirun waits for the daemon on a lost host until TCP gives up. A third TERM makes it exit at once, with 1.
void hurry_mpirun() {
  const pid_t parent = ::getppid();
  std::string name;
  std::ifstream(fmt::format("/proc/{}/comm", parent)) >> name;
  for (int sent = 0; name == "prterun" && sent < 5 && ::getppid() == parent; ++sent) {
    ::kill(parent, SIGTERM);
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
  }
}

// Without unwinding, since the main thread may be stuck anywhere. The launcher then ends the other ranks.
void exit_failed(bool one_host) {
  if (!one_host) hurry_mpirun();
  ::_exit(static_cast<int>(ExitCode::kFailed));
}

}  // namespace

WatchdogSettings read_watchdog_settings(const ConfigSection& section) {
  const WatchdogSettings defaults;
  const double timeout = section.number("hang_timeout_s", defaults.hang_timeout_s, {.min = 0, .max = 1e7});
  if (timeout > 0 && timeout < 1)
    section.reject("hang_timeout_s", "this is too short", "use at least 1, or 0 for none");
  return {
      .port = static_cast<int>(section.integer("heartbeat_port", defaults.port, {.min = 0, .max = 65535})),
      .hang_timeout_s = timeout,
      .interface = section.optional_text("interface").value_or("")};
}

Watchdog::Watchdog(Group& world, const WatchdogSettings& settings)
    : hosts_(world.all_gather(host_name())), processes_(world.all_gather(std::int64_t{::getpid()})) {
  if (settings.hang_timeout_s == 0) return;
  const Patience patience(settings.hang_timeout_s);
  const bool one_host = std::ranges::count(hosts_, hosts_.front()) == world.size();
  const JobEnding ending{report_hang, [one_host] { exit_failed(one_host); }};
  const nlohmann::json invitation = nlohmann::json::parse(world.broadcast([&] {
    addresses_ = own_addresses(settings.interface, one_host);
    const JobCredentials credentials = random_credentials();
    coordinator_ = std::make_unique<Coordinator>(
        Coordinator::Setup{.address = addresses_.size() == 1 ? addresses_.front() : "0.0.0.0",
                           .port = settings.port,
                           .hosts = hosts_,
                           .credentials = credentials,
                           .patience = patience,
                           .ending = ending});
    return nlohmann::json{{"addresses", addresses_},
                          {"port", coordinator_->port()},
                          {"greeting", credentials.greeting},
                          {"secret", credentials.secret}}
        .dump();
  }));
  sender_ = std::make_unique<HeartbeatSender>(
      HeartbeatSender::Setup{.rank = world.rank(),
                             .coordinator_host = hosts_.front(),
                             .addresses = invitation["addresses"],
                             .port = invitation["port"],
                             .credentials = {invitation["greeting"], invitation["secret"]},
                             .patience = patience,
                             .ending = ending});
  world.barrier();  // Rank 0 must not fail and leave while others are still connecting.
}

Watchdog::~Watchdog() = default;

nlohmann::json Watchdog::directory() const {
  nlohmann::json directory;
  if (coordinator_) directory["heartbeats"] = {{"addresses", addresses_}, {"port", coordinator_->port()}};
  for (std::size_t rank = 0; rank < hosts_.size(); ++rank)
    directory["ranks"].push_back({{"host", hosts_[rank]}, {"pid", processes_[rank]}});
  return directory;
}

nlohmann::json Watchdog::ranks() const {
  nlohmann::json ranks = coordinator_ ? coordinator_->ranks() : nlohmann::json::array();
  for (std::size_t rank = 0; rank < hosts_.size(); ++rank) {
    ranks[rank]["rank"] = rank;
    ranks[rank]["host"] = hosts_[rank];
    ranks[rank]["pid"] = processes_[rank];
  }
  return ranks;
}

}  // namespace kgtrain
