#!/usr/bin/env node
import { load } from './chunks';

load('./main.js');
