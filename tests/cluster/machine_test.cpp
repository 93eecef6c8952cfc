#include "cluster/devices/machine.h"

#include <gmock/gmock.h>

#include <map>

#include "base/files.h"
#include "cluster/collectives/network.h"
#include "tests/support/shared_folder.h"

namespace kgtrain {
namespace {

// Each rank makes up a machine's /proc, /sys and /dev.
class Machine : public testing::Test {
 protected:
  void write(const std::string& file, const std::string& text) const {
    create_folder((root / file).parent_path());
    replace_file(root / file, text);
  }

  bool given_gpus_with(const std::map<std::string, std::string>& environment) const {
    return given_gpus(
        [&](const char* name) {
          return environment.contains(name) ? std::optional(environment.at(name)) : std::nullopt;
        },
        root);
  }

  const SharedFolder folder;
  const std::filesystem::path root = folder.path() / std::to_string(test_world().rank());
};

TEST_F(Machine, MemoryIsTheLeastThatAnyLimitLeaves) {
  write("proc/meminfo", "MemTotal: 900 kB\nMemAvailable:   100 kB\n");
  EXPECT_EQ(available_host_bytes(root), 102400);
  write("proc/self/cgroup", "0::/job/step\n");
  write("sys/fs/cgroup/job/step/memory.max", "max\n");
  write("sys/fs/cgroup/job/memory.max", "50000\n");
  write("sys/fs/cgroup/job/memory.stat", "anon 8000\nfile 40000\n");
  EXPECT_EQ(available_host_bytes(root), 42000);
}

TEST_F(Machine, ReadsBothVersionsOfControlGroups) {
  EXPECT_EQ(core_quota(root), 0);
  write("proc/self/cgroup", "5:memory:/job\n4:cpu,cpuacct:/job\n0::/\n");
  write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "7000\n");
  write("sys/fs/cgroup/memory/job/memory.stat", "rss 1\ntotal_rss 2000\n");
  write("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "300000\n");
  write("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n");
  write("sys/fs/cgroup/cpu.max", "max 100000\n");
  EXPECT_EQ(available_host_bytes(root), 5000);
  EXPECT_EQ(core_quota(root), 3);
  write("sys/fs/cgroup/cpu.max", "150000 100000\n");
  EXPECT_EQ(core_quota(root), 1.5);
}

TEST_F(Machine, TheSchedulersWordOnGpusBeatsTheDeviceFiles) {
  write("dev/nvidiactl", "");
  EXPECT_FALSE(given_gpus_with({}));
  EXPECT_TRUE(given_gpus_with({{"CUDA_VISIBLE_DEVICES", "0,1"}}));
  EXPECT_TRUE(given_gpus_with({{"SLURM_JOB_ID", "1"}, {"SLURM_JOB_GPUS", "0"}}));
  write("dev/nvidia3", "");
  EXPECT_TRUE(given_gpus_with({}));
  EXPECT_FALSE(given_gpus_with({{"CUDA_VISIBLE_DEVICES", ""}}));
  EXPECT_FALSE(given_gpus_with({{"SLURM_JOB_ID", "1"}}));
}

TEST_F(Machine, FindsRdmaAdaptersWithAnActivePort) {
  write("sys/class/infiniband/mlx5_0/ports/1/state", "1: DOWN\n");
  write("sys/class/infiniband/mlx5_1/ports/1/state", "4: ACTIVE\n");
  EXPECT_THAT(active_rdma_adapters(root), testing::ElementsAre("mlx5_1"));
}

TEST(Network, WarnsOfTcpOnlyWhereThereIsSomethingFaster) {
  EXPECT_EQ(judge_network({.hosts = 1}).name, "local");
  EXPECT_EQ(judge_network({.hosts = 2, .rdma_adapters = "mlx5_0"}).name, "fabric");
  EXPECT_EQ(judge_network({.hosts = 2, .rdma_adapters = "mlx5_0"}).warning, "");
  EXPECT_EQ(judge_network({.hosts = 2, .tcp = true}).warning, "");
  const Network slow = judge_network({.hosts = 2, .tcp = true, .rdma_adapters = "mlx5_0"});
  EXPECT_EQ(slow.name, "tcp");
  EXPECT_THAT(slow.warning, testing::HasSubstr("InfiniBand (mlx5_0)"));
  EXPECT_THAT(judge_network({.hosts = 1, .tcp = true}).warning, testing::HasSubstr("shared memory"));
}

}  // namespace
}  // namespace kgtrain
