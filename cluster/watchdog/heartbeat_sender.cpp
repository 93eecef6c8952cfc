#include "cluster/watchdog/heartbeat_sender.h"

#include <boost/asio/post.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <thread>

#include "base/error.h"
#include "base/threads.h"
#include "cluster/watchdog/line_connection.h"

namespace kgtrain {

using namespace std::chrono_literals;

class HeartbeatSender::Client {
 public:
  explicit Client(Setup setup) : setup_(std::move(setup)) {
    connect();
    connection_->send(fmt::format("{} {}", setup_.credentials.secret, setup_.rank));
    beat();
    thread_ = named_thread("kg-heartbeat", [this] { io_.run(); });
  }

  // The coordinator hangs up first, so that closing cannot discard the goodbye.
  ~Client() {
    asio::post(io_, [this] {
      leaving_ = true;
      connection_->send(kGoodbye);
      schedule(exit_timer_, 2s, [this] { io_.stop(); });
    });
  }

 private:
  // Tries all addresses at once: some of a host's lead nowhere, or to another host.
  void connect() {
    std::vector<std::shared_ptr<LineConnection>> attempts;
    for (const std::string& address : setup_.addresses) {
      const auto attempt = attempts.emplace_back(std::make_shared<LineConnection>(Tcp::socket(io_)));
      attempt->socket().async_connect(Tcp::endpoint(asio::ip::make_address(address), setup_.port),
                                      [this, attempt](boost::system::error_code error) {
                                        if (!error) listen(*attempt);
                                      });
    }
    const auto deadline = std::chrono::steady_clock::now() + 30s;
    while (!connection_ && io_.run_one_until(deadline) > 0) {
    }
    for (const auto& attempt : attempts) {
      if (attempt != connection_) attempt->close();
    }
    if (connection_) return;
    throw Error(
        {.cause = fmt::format("cannot reach the coordinator on {}, at port {} of {}", setup_.coordinator_host,
                              setup_.port, fmt::join(setup_.addresses, " or ")),
         .remedy = "set monitor.interface and monitor.heartbeat_port to what the hosts' firewalls allow, or "
                   "turn the watchdog off with monitor.hang_timeout_s=0"});
  }

  void listen(LineConnection& attempt) {
    attempt.listen(
        [this, &attempt](const std::string& line) {
          if (connection_) {
            hear(line);
          } else if (line == setup_.credentials.greeting) {
            connection_ = attempt.shared_from_this();
          }
        },
        [this, &attempt] {
          if (&attempt == connection_.get()) lose_coordinator("has died");
        });
  }

  void hear(const std::string& line) {
    silent_ticks_ = 0;
    if (line == kEnded) {
      // The delay lets rank 0 exit first.
      lost_ = true;
      schedule(exit_timer_, 1s, setup_.ending.exit);
    } else if (line == kGoodbye) {
      connection_->close();
      io_.stop();
    } else {
      coordinator_activity_ = decode_heartbeat(line).value_or(coordinator_activity_);
    }
  }

  void beat() {
    if (leaving_ || lost_) return;
    connection_->send(encode_heartbeat(current_activity()));
    if (++silent_ticks_ > setup_.patience.ticks) {
      lose_coordinator(fmt::format("has answered no heartbeat for {} s", setup_.patience.seconds));
    }
    schedule(beat_timer_, setup_.patience.tick, [this] { beat(); });
  }

  void lose_coordinator(const std::string& what) {
    if (leaving_) return io_.stop();
    if (std::exchange(lost_, true)) return;
    // Rank 1 reports for the job. The others wait, and report only if its exit has not ended them.
    schedule(exit_timer_, setup_.rank == 1 ? 0s : 3s, [this, what] {
      std::string reason = describe_rank(0, setup_.coordinator_host, what, coordinator_activity_);
      if (const RankActivity own = current_activity(); own.waits_anywhere())
        reason += describe_wait(setup_.rank, own);
      setup_.ending.report(reason);
      connection_->send(kEnded);  // A launcher wakes a stopped rank before it kills it.
      schedule(exit_timer_, 200ms, setup_.ending.exit);
    });
  }

  Setup setup_;
  asio::io_context io_{1};
  asio::steady_timer beat_timer_{io_};
  asio::steady_timer exit_timer_{io_};
  std::shared_ptr<LineConnection> connection_;
  RankActivity coordinator_activity_;
  int silent_ticks_ = 0;
  bool lost_ = false;
  bool leaving_ = false;
  std::jthread thread_;  // Last, so that it is joined first.
};

HeartbeatSender::HeartbeatSender(Setup setup) : client_(std::make_unique<Client>(std::move(setup))) {}
HeartbeatSender::~HeartbeatSender() = default;

}  // namespace kgtrain
