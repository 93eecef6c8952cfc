#include "cluster/watchdog/coordinator.h"

#include <boost/asio/post.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <sys/resource.h>

#include <cstdlib>
#include <list>
#include <mutex>
#include <thread>

#include "base/error.h"
#include "base/threads.h"
#include "cluster/watchdog/line_connection.h"

namespace kgtrain {

using namespace std::chrono_literals;

namespace {

// The coordinator holds a socket for each rank, and the usual soft limit is 1,024.
void allow_many_sockets() {
  rlimit limit{};
  if (::getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

class Coordinator::Server {
 public:
  explicit Server(Setup setup) : setup_(std::move(setup)), judge_(setup_.hosts, setup_.patience) {
    allow_many_sockets();
    try {
      acceptor_ = listen_on(io_, "the coordinator", setup_.address, setup_.port);
    } catch (const boost::system::system_error& error) {
      throw Error(
          {.cause =
               fmt::format("the coordinator cannot listen on {}: {}", setup_.address, error.code().message()),
           .remedy = "set monitor.interface, or turn the watchdog off with monitor.hang_timeout_s=0"});
    }
    port_ = acceptor_.local_endpoint().port();
    accept();
    tick();
    thread_ = named_thread("kg-coordinator", [this] { io_.run(); });
  }

  ~Server() {
    asio::post(io_, [this] { leave(); });
  }

  int port() const { return port_; }

  nlohmann::json ranks() const {
    std::unique_lock lock(judge_mutex_);
    const std::vector<HangJudge::Rank> heard = judge_.ranks();
    lock.unlock();
    const double tick = std::chrono::duration<double>(setup_.patience.tick).count();
    nlohmann::json ranks = nlohmann::json::array();
    for (const HangJudge::Rank& rank : heard) {
      nlohmann::json& row = ranks.emplace_back();
      row["rank"] = ranks.size() - 1;
      row["host"] = rank.host;
      row["stage"] = rank.activity.stage;
      row["step"] = rank.activity.step;
      row["activity"] = rank.activity.activity;
      row["peak_host_bytes"] = rank.activity.peak_host_bytes;
      // A heartbeat that is on time may be a tick old.
      row["silent_seconds"] = std::max(rank.silent - 1, 0) * tick;
    }
    return ranks;
  }

 private:
  struct Peer {
    std::shared_ptr<LineConnection> connection;
    int rank = -1;  // -1 until the peer has sent the secret.
  };
  using PeerEntry = std::list<Peer>::iterator;

  // How many peers may be waiting to authenticate, beyond one for each rank. Past that the oldest is dropped.
  static constexpr std::size_t kSpareConnections = 64;

  void accept() {
    acceptor_.async_accept([this](boost::system::error_code error, Tcp::socket socket) {
      if (error) {
        // Out of descriptors, most likely; trying again at once would spin.
        schedule(accept_timer_, setup_.patience.tick, [this] { accept(); });
        return;
      }
      if (!leaving_) admit(std::move(socket));
      accept();
    });
  }

  void admit(Tcp::socket socket) {
    if (peers_.size() >= setup_.hosts.size() + kSpareConnections)
      drop(std::ranges::find(peers_, -1, &Peer::rank));
    const auto peer = peers_.insert(peers_.end(), {std::make_shared<LineConnection>(std::move(socket))});
    peer->connection->listen([this, peer](const std::string& line) { hear(peer, line); },
                             [this, peer] { lose(peer); });
    peer->connection->send(setup_.credentials.greeting);
  }

  void hear(PeerEntry peer, const std::string& line) {
    const std::scoped_lock lock(judge_mutex_);
    if (peer->rank < 0) {
      identify(peer, line);
    } else if (line == kGoodbye) {
      judge_.leave(peer->rank);
      drop(peer);
    } else if (line == kEnded) {
      end_job();
    } else if (const std::optional<RankActivity> activity = decode_heartbeat(line)) {
      judge_.hear(peer->rank, *activity);
      if (peer->rank == 0) own_heartbeat_ = line;
      peer->connection->send(own_heartbeat_);
    }
  }

  void identify(PeerEntry peer, const std::string& line) {
    const bool trusted = has_secret(line, setup_.credentials);
    const long rank = trusted ? std::strtol(&line[setup_.credentials.secret.size()], nullptr, 10) : -1;
    if (rank < 0 || rank >= std::ssize(setup_.hosts) || std::ranges::count(peers_, rank, &Peer::rank) > 0) {
      drop(peer);
    } else {
      peer->rank = static_cast<int>(rank);
    }
  }

  void lose(PeerEntry peer) {
    const int rank = peer->rank;
    drop(peer);
    if (rank >= 0) end_job(judge_.blame(rank, "has died"));
  }

  void drop(PeerEntry peer) {
    peer->connection->close();
    peers_.erase(peer);
    if (leaving_) stop_once_alone();
  }

  void tick() {
    schedule(tick_timer_, setup_.patience.tick, [this] {
      const std::scoped_lock lock(judge_mutex_);
      if (const std::optional<std::string> reason = judge_.tick()) return end_job(*reason);
      tick();
    });
  }

  void tell_ranks(const char* line) {
    for (const Peer& peer : peers_) {
      if (peer.rank >= 0) peer.connection->send(line);
    }
  }

  // There is no reason to give if a rank has already reported one.
  void end_job(const std::string& reason = "") {
    if (leaving_ || std::exchange(ended_, true)) return;
    if (!reason.empty()) setup_.ending.report(reason);
    tell_ranks(kEnded);
    schedule(exit_timer_, 200ms, setup_.ending.exit);
  }

  // The ranks hang up first, so that closing cannot discard the goodbye.
  void leave() {
    leaving_ = true;
    tell_ranks(kGoodbye);
    schedule(exit_timer_, 2s, [this] { io_.stop(); });
    stop_once_alone();
  }

  void stop_once_alone() {
    if (std::ranges::all_of(peers_, [](const Peer& peer) { return peer.rank < 0; })) io_.stop();
  }

  Setup setup_;
  mutable std::mutex judge_mutex_;  // Held to change the judge, and to read it from another thread.
  HangJudge judge_;
  asio::io_context io_{1};
  Tcp::acceptor acceptor_{io_};
  asio::steady_timer accept_timer_{io_};
  asio::steady_timer tick_timer_{io_};
  asio::steady_timer exit_timer_{io_};
  std::list<Peer> peers_;
  std::string own_heartbeat_ = encode_heartbeat({});
  int port_ = 0;
  bool ended_ = false;
  bool leaving_ = false;
  std::jthread thread_;  // Last, so that it is joined first.
};

Coordinator::Coordinator(Setup setup) : server_(std::make_unique<Server>(std::move(setup))) {}
Coordinator::~Coordinator() = default;

int Coordinator::port() const { return server_->port(); }
nlohmann::json Coordinator::ranks() const { return server_->ranks(); }

}  // namespace kgtrain
