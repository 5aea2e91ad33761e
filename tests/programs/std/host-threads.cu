// Threads, locks, condition variables, atomics and futures.
#include <atomic>
#include <condition_variable>
#include <future>
#include <iostream>
#include <mutex>
#include <queue>
#include <thread>
#include <vector>

void add(int &total, std::mutex &guard, int amount) {
    for (int i = 0; i < 100; i++) {
        std::lock_guard<std::mutex> lock(guard);
        total += amount;
    }
}

int main() {
    int total = 0;
    std::mutex guard, other;
    std::atomic<long> ticks{0};
    std::once_flag once;
    std::vector<std::thread> workers;
    for (int i = 1; i <= 3; i++) {
        workers.emplace_back(add, std::ref(total), std::ref(guard), i);
        workers.push_back(std::thread([&] {
            std::call_once(once, [&] { ticks += 1000; });
            std::scoped_lock both(guard, other);
            ticks++;
        }));
    }
    for (auto &worker : workers) worker.join();
    std::cout << total << ' ' << ticks << ' ' << workers[0].joinable() << '\n';

    std::queue<int> jobs;
    std::condition_variable arrived;
    std::atomic<bool> finished(false);
    std::thread consumer([&] {
        for (int taken = 0; taken < 3; taken++) {
            std::unique_lock<std::mutex> lock(guard);
            arrived.wait(lock, [&] { return !jobs.empty(); });
            std::cout << "job " << jobs.front() << '\n';
            jobs.pop();
        }
        finished = true;
    });
    for (int job : {4, 5, 6}) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        std::lock_guard lock(guard);
        jobs.push(job);
        arrived.notify_one();
    }
    while (!finished) {
    }
    consumer.join();
    std::unique_lock<std::mutex> lock(guard);
    std::cout << arrived.wait_for(lock, std::chrono::milliseconds(2), [] { return false; }) << '\n';

    auto square = std::async(std::launch::async, [](int x) { return x * x; }, 12);
    auto later = std::async(std::launch::deferred, [] { std::cout << "deferred "; });
    std::promise<std::string> promise;
    std::future<std::string> message = promise.get_future();
    std::thread sender([&] { promise.set_value("sent"); });
    later.get();
    std::cout << square.get() << ' ' << message.get() << '\n';
    sender.join();
}
