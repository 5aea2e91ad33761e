import { testLessons } from './support';

testLessons(0, 4);
