#pragma once

#include <torch/csrc/distributed/c10d/Store.hpp>

#include <condition_variable>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace kgtrain::simulated {

// Numbered messages between the ranks of one host, over Unix sockets. Not MPI, which only the main thread may
// use. As with NCCL, a wait for a rank that has stopped or died never ends.
class PeerLinks {
 public:
  // Collective; the ranks find each other through `store`.
  PeerLinks(c10d::Store& store, int rank, int size);
  PeerLinks(const PeerLinks&) = delete;
  ~PeerLinks();

  // Never waits for the peer's main thread or stream. `peer` may be this rank.
  void send(int peer, std::int64_t number, std::string_view message);
  std::string receive(int peer, std::int64_t number);

 private:
  void deliver(int peer, std::int64_t number, std::string message);
  void listen_to(int peer);

  int rank_;
  std::vector<int> sockets_;  // By rank.
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::map<std::pair<int, std::int64_t>, std::string> inbox_;  // By sender and number.
  std::vector<std::jthread> listeners_;
};

}  // namespace kgtrain::simulated
