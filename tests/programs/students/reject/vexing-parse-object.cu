// An object is declared with empty parentheses.
#include <iostream>
using namespace std;
class Timer {
    int ticks;
public:
    Timer() { ticks = 0; }
    void tick() { ticks++; }
};
int main() {
    Timer t();
    for (int i = 0; i < 3; i++)
        t.tick();
}
