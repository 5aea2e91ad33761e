// The stopwatch that the CUDA samples expect. It reads the host's modelled clock, in milliseconds.
#pragma once
#include <sys/time.h>
#include <ctime>
#include <stdexcept>
#include <string>

#define EXIT_WAIVED 2

/// Adds up the time between each start and stop, in milliseconds.
class StopWatchInterface {
  public:
    virtual ~StopWatchInterface() {}
    virtual void start() = 0;
    virtual void stop() = 0;
    virtual void reset() = 0;
    virtual float getTime() = 0;
    virtual float getAverageTime() = 0;
};

class StopWatchLinux : public StopWatchInterface {
  public:
    void start() override { since = now(), running = true; }
    void stop() override { total += lap(), ++laps, running = false; }
    void reset() override { total = 0, laps = 0, since = now(); }
    float getTime() override { return running ? total + lap() : total; }
    float getAverageTime() override { return laps ? total / laps : 0; }

  private:
    static long now() {
        timeval time;
        gettimeofday(&time, nullptr);
        return time.tv_sec * 1000000 + time.tv_usec;
    }
    float lap() const { return (now() - since) / 1000.0; }

    long since = 0;
    float total = 0;
    int laps = 0;
    bool running = false;
};

/// Makes a stopwatch, stopped at zero.
inline bool sdkCreateTimer(StopWatchInterface **timer) { return *timer = new StopWatchLinux; }
inline bool sdkDeleteTimer(StopWatchInterface **timer) { return delete *timer, *timer = nullptr, true; }
/// Starts a stopwatch. A launch returns at once, so synchronize before you stop it.
inline bool sdkStartTimer(StopWatchInterface **timer) { return !*timer || ((*timer)->start(), true); }
inline bool sdkStopTimer(StopWatchInterface **timer) { return !*timer || ((*timer)->stop(), true); }
inline bool sdkResetTimer(StopWatchInterface **timer) { return !*timer || ((*timer)->reset(), true); }
/// The milliseconds that a stopwatch has run for in all.
inline float sdkGetTimerValue(StopWatchInterface **timer) { return *timer ? (*timer)->getTime() : 0; }
/// The mean of the milliseconds from each start to its stop.
inline float sdkGetAverageTimerValue(StopWatchInterface **timer) { return *timer ? (*timer)->getAverageTime() : 0; }
