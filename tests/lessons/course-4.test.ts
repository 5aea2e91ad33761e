import { testLessons } from './support';

testLessons(3, 4);
