#pragma once

#include <string>
#include <vector>

#include "cluster/collectives/group.h"

namespace kgtrain {

struct CollectiveCheck {
  std::string name;
  bool correct = false;         // On every rank.
  double bytes_per_second = 0;  // That each rank receives; 0 in a group of one.
};

// Runs each collective on this device's tensors, and compares the results with closed forms. Collective.
std::vector<CollectiveCheck> check_collectives(Group& group, at::Device device);

struct NetworkFacts {
  int hosts = 1;
  bool tcp = false;           // Some rank's share of a large exchange arrived through TCP sockets.
  std::string rdma_adapters;  // The active ones of such a rank.
};

// Watches the process's own sockets during an exchange, which works alike for MPI and NCCL, whatever they
// were asked to use. Collective.
NetworkFacts observe_network(Group& group, at::Device device);

struct Network {
  std::string name;     // "tcp"; or else "local" on one host and "fabric" on several.
  std::string warning;  // Empty unless something faster is at hand.
};

Network judge_network(const NetworkFacts& facts);

}  // namespace kgtrain
