import { testLessons } from './support';

testLessons(1, 4);
