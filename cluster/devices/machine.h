#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cluster/collectives/group.h"
#include "cluster/devices/placement.h"

namespace kgtrain {

// Every rank's facts, by rank. Collective.
std::vector<RankFacts> gather_rank_facts(Group& world);

// Those of LibTorch, MPI and, in a CUDA build, CUDA and NCCL.
std::string library_versions();

// In the functions below, `root` is where /proc, /sys and /dev are found.

// The host's available memory, within the limits of this process's control group and those above it.
std::int64_t available_host_bytes(const std::filesystem::path& root = "/");

// The least CPU quota of those control groups, in cores; 0 for none.
double core_quota(const std::filesystem::path& root = "/");

// Whether the job was given NVIDIA GPUs, judged without CUDA. `variable` looks one up in the environment.
bool given_gpus(const std::function<std::optional<std::string>(const char*)>& variable,
                const std::filesystem::path& root = "/");

// The InfiniBand and RoCE adapters that have an active port.
std::vector<std::string> active_rdma_adapters(const std::filesystem::path& root = "/");

}  // namespace kgtrain
