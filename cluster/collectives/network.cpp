#include "cluster/collectives/network.h"

#include <ATen/ops/arange.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <linux/tcp.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <chrono>
#include <filesystem>
#include <set>

#include "cluster/devices/machine.h"
#include "cluster/job.h"

namespace kgtrain {
namespace {

// In a whole tensor of fp32.
constexpr std::int64_t kHostElements = std::int64_t{1} << 22;
constexpr std::int64_t kGpuElements = std::int64_t{1} << 25;
constexpr int kTimedRounds = 3;
constexpr std::int64_t kPeriod = 251;  // Keeps sums exact in fp32.

// [ranks, elements]: element i of the whole is (i mod kPeriod) + offset.
Tensor pattern(const Group& group, at::Device device, int offset) {
  const std::int64_t length = (device.is_cuda() ? kGpuElements : kHostElements) / group.size();
  const Tensor indices = at::arange(length * group.size(), at::dtype(at::kInt).device(device));
  return indices.remainder_(kPeriod).add_(offset).to(at::kFloat).view({group.size(), length});
}

Tensor exchange_evenly(Group& group, const Tensor& rows) {
  const std::vector<std::int64_t> ones(group.size(), 1);
  return group.exchange_rows(rows, ones, ones);
}

// `run` returns the collective's result; only its first is checked.
CollectiveCheck check(Group& group, const char* name, const Tensor& expected, double traffic_bytes,
                      const std::function<Tensor()>& run) {
  const bool correct = !group.any(!run().equal(expected));
  const auto start = std::chrono::steady_clock::now();
  for (int round = 0; round < kTimedRounds; ++round) run();
  if (expected.is_cuda()) wait_for_gpu();
  group.barrier();
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  return {name, correct, traffic_bytes * kTimedRounds / elapsed.count()};
}

std::int64_t tcp_bytes_received() {
  std::int64_t bytes = 0;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
    tcp_info info{};
    socklen_t size = sizeof(info);
    if (getsockopt(std::stoi(entry.path().filename()), IPPROTO_TCP, TCP_INFO, &info, &size) == 0) {
      bytes += static_cast<std::int64_t>(info.tcpi_bytes_received);
    }
  }
  return bytes;
}

}  // namespace

std::vector<CollectiveCheck> check_collectives(Group& group, at::Device device) {
  const int ranks = group.size();
  const Tensor base = pattern(group, device, 0);
  Tensor own = pattern(group, device, group.rank());
  const Tensor by_rank = at::arange(ranks, base.options()).unsqueeze(1);
  const Tensor sum = base.mul(ranks).add_(ranks * (ranks - 1) / 2);
  const double from_others = static_cast<double>(own[0].nbytes()) * (ranks - 1);

  Tensor whole = own.clone();
  Tensor total = own[0].mul(0);
  return {check(group, "all-gather", base.add(by_rank), from_others,
                [&] {
                  group.start_all_gather(whole, own[group.rank()]).wait();
                  return whole;
                }),
          check(group, "reduce-scatter", sum[group.rank()], from_others,
                [&] {
                  group.start_reduce_scatter(total, own).wait();
                  return total;
                }),
          check(group, "all-to-all", base[group.rank()].add(by_rank), from_others,
                [&] { return exchange_evenly(group, own); }),
          // Last, since it overwrites its input.
          check(group, "all-reduce", sum, 2 * from_others, [&] {
            group.all_sum(own);
            return own;
          })};
}

NetworkFacts observe_network(Group& group, at::Device device) {
  const std::vector<std::string> hosts = group.all_gather(host_name());
  NetworkFacts facts{.hosts = static_cast<int>(std::set(hosts.begin(), hosts.end()).size())};
  const Tensor rows = pattern(group, device, 0);
  const std::int64_t before = tcp_bytes_received();
  group.barrier();  // No rank sends until all have counted.
  exchange_evenly(group, rows);
  if (device.is_cuda()) wait_for_gpu();
  const bool tcp = tcp_bytes_received() - before >= static_cast<std::int64_t>(rows[0].nbytes()) / 2;
  facts.tcp = group.any(tcp);
  const std::string adapters = tcp ? fmt::to_string(fmt::join(active_rdma_adapters(), ", ")) : "";
  facts.rdma_adapters = std::ranges::max(group.all_gather(adapters));
  return facts;
}

Network judge_network(const NetworkFacts& facts) {
  if (!facts.tcp) return {facts.hosts == 1 ? "local" : "fabric"};
  if (facts.hosts == 1) return {"tcp", "ranks of one host talk through TCP, not shared memory"};
  if (facts.rdma_adapters.empty()) return {"tcp"};
  return {"tcp",
          fmt::format("ranks talk through TCP on a host that has InfiniBand ({})", facts.rdma_adapters)};
}

}  // namespace kgtrain
