// A case label jumps past the construction of a string.
#include <iostream>
#include <string>
int main() {
    int choice = 2;
    switch (choice) {
    case 1:
        std::string name = "one";
        std::cout << name;
        break;
    case 2:
        std::cout << "two";
        break;
    }
}
